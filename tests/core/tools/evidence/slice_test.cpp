#include "core/data/rules/rule_file.h"
#include "core/tools/evidence/slice.h"
#include "tests/support/random_match.h"
#include "tests/support/scenario.h"

namespace sightline {
namespace {

Execution under(const std::string& rules, const Match& match)
{
    return Execution(MatchContext(
        std::make_shared<Match>(matchFromReplay(replayOf(match))), std::make_shared<Rules>(loadRules(rules))));
}

std::vector<std::pair<Tick, Outcome>> checksOf(
    const Execution& execution, UnitIndex observer, UnitIndex target, Tick last)
{
    std::vector<std::pair<Tick, Outcome>> checks;
    for (const auto& [tick, outcome] : execution.timeline().checks(observer, target)) {
        if (tick <= last)
            checks.emplace_back(tick, outcome);
    }
    return checks;
}

TEST(Slice, GivesTheOriginalsEventsUnderEveryPreset)
{
    for (std::uint64_t seed = 1; seed <= 3; ++seed) {
        const Match match = randomMatch(seed);
        const Match slice = sliceOf(match, 600, 1000);
        EXPECT_LT(slice.poseCount(), match.poseCount());
        for (const std::string& rules : presetNames()) {
            const Execution whole = under(rules, match);
            const auto expected = between(whole.timeline().events(), 600, 1000);
            ASSERT_FALSE(expected.empty());
            EXPECT_TRUE(std::ranges::equal(between(under(rules, slice).timeline().events(), 600, 1000), expected))
                << rules << seed;
        }
    }
}

TEST(Slice, OfTwoUnitsKeepsTheirChecks)
{
    const Match match = randomMatch(4);
    const auto expected = checksOf(under("wot", match), 1, 2, 900);
    ASSERT_FALSE(expected.empty());
    EXPECT_EQ(checksOf(under("wot", sliceOf(match, 300, 900, {1, 2})), 0, 1, 900), expected);
}

} // namespace
} // namespace sightline
