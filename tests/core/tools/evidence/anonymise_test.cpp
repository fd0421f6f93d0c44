#include "core/data/rules/rule_file.h"
#include "core/tools/evidence/anonymise.h"
#include "tests/support/files.h"
#include "tests/support/firing_line.h"
#include "tests/support/random_match.h"

namespace sightline {
namespace {

TEST(Secrets, AreFoundInAnyCaseAndShortOnesOnlyAsWords)
{
    Secrets secrets;
    secrets.add("Ёжик", "Player 1");
    secrets.add("Ёжик_2", "Player 2");
    secrets.add("Al", "Player 3");
    secrets.add("Play", "Player 4");
    secrets.add("2", "team 1");
    EXPECT_EQ(
        secrets.hiddenIn("ЕЖИК and ёжик_2 also told AL, 2 times"), "Player 1 and Player 2 also told Player 3, 2 times");
}

TEST(Anonymise, ChangesNoEvent)
{
    for (std::uint64_t seed = 1; seed <= 3; ++seed) {
        const Execution named(
            MatchContext(std::make_shared<Match>(randomMatch(seed)), std::make_shared<Rules>(loadRules("wot"))));
        const Execution anonymous(anonymised(named.context()));
        ASSERT_FALSE(named.timeline().events().empty());
        EXPECT_EQ(anonymous.timeline().events(), named.timeline().events());
    }
}

// A shot's scatter is drawn from the match's seed and the shooter's id, and both of those go.
TEST(Anonymise, MovesNoShot)
{
    FiringLine line;
    line.match(R"("seed":987654)").set("ballistics.dispersion=2");
    const Execution named = line.aims(0, 0).does(1, "trigger").run();
    const MatchContext once = anonymised(named.context());
    const Execution twice(
        anonymised(MatchContext(std::make_shared<Match>(matchFromLog(logOf(*once.match))), once.rules)));
    EXPECT_EQ(twice.timeline().shots().at(0).flight.velocity, named.timeline().shots().at(0).flight.velocity);
    EXPECT_THAT(logOf(*once.match), Not(HasSubstr("987654")));
}

TEST(Anonymise, RenamesAnObjectThatNamesAPlayerAndStillRemovesIt)
{
    const Execution named = Scenario{}
                                .oneRay()
                                .observer(R"("name":"Heron")")
                                .wall(100, R"("id":"heron's wall")")
                                .record("remove", R"("t":5,"id":"heron's wall")")
                                .run();
    const Execution anonymous(anonymised(named.context()));
    EXPECT_THAT(logOf(anonymous.match()), Not(HasSubstr("heron")));
    EXPECT_EQ(explain(anonymous, {0, 0, 1}).spotted, false);
    EXPECT_EQ(explain(anonymous, {180, 0, 1}).spotted, true);
}

} // namespace

} // namespace sightline
