#include "core/data/import/source.h"
#include "core/tools/trace/gun_values.h"
#include "core/tools/trace/pair_values.h"
#include "tests/support/scenario.h"

namespace sightline {
namespace {

Execution galleryMatch(const std::string& name)
{
    Source source;
    source.file = projectFile("replays") / name;
    const auto [match, rules] = load(source);
    return Execution(MatchContext(match, rules));
}

TEST(PairValues, EqualTheExplanationOnEveryGalleryCase)
{
    for (const Json& entry : Json::parse(contentOf(projectFile("replays/gallery.json")))) {
        if (!entry.contains("observer"))
            continue;
        const Execution execution = galleryMatch(entry["file"]);
        const UnitIndex observer = execution.match().findUnit(entry["observer"].get<std::string>());
        const UnitIndex target = execution.match().findUnit(entry["target"].get<std::string>());
        const Tick end = execution.match().end;
        const auto all = pairValuesOver(execution, observer, target, {0, end}, end / 23);
        ASSERT_GE(all.size(), 23);
        for (const PairValues& values : all) {
            SCOPED_TRACE(fmt::format("{} at tick {}", entry["file"].get<std::string>(), values.tick));
            if (execution.teamsAt(values.tick).allied(observer, target))
                continue;
            const Explanation explanation = explainWithoutCause(execution, {values.tick, observer, target});
            ASSERT_EQ(values.spotted, explanation.spotted);
            ASSERT_EQ(values.distance.has_value(), explanation.examination.has_value());
            for (std::size_t index = 0; values.distance && index < explanation.examination->figures.size(); ++index)
                ASSERT_EQ(values.figures[index].value, explanation.examination->figures[index].value);
        }
    }
}

// Behind a bush of 0.30 the limit is 50 + 350 × (1 − 0.67) = 165.5 m, and the target stands at 200 m.
TEST(PairValues, FindTheTicksOnWhichTheVerdictChangesEitherWay)
{
    Scenario scenario;
    scenario.oneRay().bush(150).record("remove", R"("t":25,"id":"bush-1")");
    const Execution execution = scenario.run();
    const auto values = pairValuesOver(execution, 0, 1, {749, 750});
    EXPECT_NEAR(*values[0].plotted(Plot::Limit)->value, 165.5, 1e-6);
    EXPECT_NEAR(*values[1].plotted(Plot::Limit)->value, 270.5, 1e-6);
    EXPECT_EQ(changeOfVerdict(execution, {0, 0, 1}, 1), 750);
    EXPECT_EQ(changeOfVerdict(execution, {execution.match().end, 0, 1}, -1), 750);
    EXPECT_EQ(changeOfVerdict(execution, {750, 0, 1}, 1), std::nullopt);
    EXPECT_EQ(changeOfVerdict(execution, {750, 0, 1}, -1), std::nullopt);
}

TEST(GunValues, SetAStaleRangeAgainstTheTrueOne)
{
    const Execution execution = galleryMatch("stale-range.slr");
    const Shot& shot = between(execution.timeline().shots(), 270, 270).front();
    const GunValues values = gunValuesOver(execution, shot.shooter, {shot.tick, shot.tick}, 1, {}).at(0);
    EXPECT_NEAR(values.range, 397, 0.5);
    const Snapshot now = execution.snapshotAt(shot.tick);
    EXPECT_NEAR(values.trueRange.value(), distance(now.position(shot.shooter), now.position(shot.target)), 2);
    EXPECT_EQ(values.lastLase, shot.tick - 7 * 30);
}

} // namespace
} // namespace sightline
