#include "core/tools/explain/flips.h"
#include "core/tools/explain/story.h"
#include "core/tools/explain/what_if.h"
#include "core/tools/explain/working.h"
#include "tests/support/scenario.h"

namespace sightline {
namespace {

using testing::Contains;

Flips flipsAt(const Scenario& scenario, double t = 0)
{
    const Execution execution = scenario.run();
    return flipsOf(explain(execution, {execution.match().clock().ticks(t), 0, 1}), execution.context());
}

TEST(Flips, NameEachKindOfChange)
{
    // After the shot, 400 m against 0.12 + 0.102 reaches 322.3 m; without it, against 0.67, 165.5 m.
    EXPECT_THAT(flipsAt(Scenario{}.oneRay().bush(190).fires({0})).lines(), Contains("target holding fire"));
    EXPECT_THAT(flipsAt(Scenario{}).lines(), Contains("target 71 m further away"));
    EXPECT_THAT(flipsAt(Scenario{}.targetAt(300)).lines(), Contains("target 30 m nearer"));
    EXPECT_THAT(flipsAt(Scenario{}.wall(100)).lines(), Contains("wall gone"));
    EXPECT_THAT(flipsAt(Scenario{}.oneRay().bush(190).observer(R"("equipment":["thermal"])")).lines(),
        Contains("observer without thermal"));
    EXPECT_THAT(flipsAt(Scenario{}.targetAt(300).pose(2, "target", {0, 280, 0}), 1.5).lines(),
        Contains("target standing still"));
    EXPECT_THAT(
        flipsAt(Scenario{}.targetAt(200, R"("turret":90)").bush(193, 3.5, R"("shape":"box","size":[5,5,8])")).lines(),
        Contains("target with its turret straight"));
}

TEST(Flips, EachRuleValueReversesTheVerdictWhenTheWholeMatchIsRunWithIt)
{
    int proved = 0;
    for (const Scenario& scenario : {Scenario{}.oneRay().bush(190),
             Scenario{}.oneRay().bush(240).targetAt(250).fires({0}), Scenario{}.targetAt(60).wall(30)}) {
        for (const Flip& flip : flipsAt(scenario).list) {
            if (flip.kind != FlipKind::Rule)
                continue;
            EXPECT_NE(Scenario(scenario).set(flip.value).explainAt().spotted, scenario.explainAt().spotted)
                << flip.value;
            ++proved;
        }
    }
    EXPECT_GE(proved, 5);
}

TEST(Flips, MarkAVerdictThatCentimetresDecide)
{
    EXPECT_TRUE(flipsAt(Scenario{}.targetAt(270.47)).borderline);
    EXPECT_FALSE(flipsAt(Scenario{}.targetAt(270.4)).borderline);
}

TEST(MissedChances, AreTheTicksBetweenAShotAndTheNextCheck)
{
    const Execution execution = Scenario{}.oneRay().bush(190).fires({2.1}).run();
    EXPECT_THAT(missedChances(execution, 0, 1), ElementsAre(TickRange{63, 69}));
}

TEST(Story, TellsApartWhoSpottedWhoKeptAndWhoShot)
{
    const Execution execution = Scenario{}
                                    .oneRay()
                                    .bush(190)
                                    .fires({2})
                                    .record("unit", R"("id":"keeper","team":"blue","viewRange":400)")
                                    .pose(4, "keeper", {100, 200, 0})
                                    .record("unit", R"("id":"gun","team":"blue","viewRange":10)")
                                    .pose(0, "gun", {0, -700, 0})
                                    .record("hit", R"("t":1,"id":"target","by":"gun")")
                                    .record("destroyed", R"("t":9,"id":"target","by":"gun")")
                                    .run();
    const std::vector<Beat> story = storyOf(execution, 1);
    ASSERT_EQ(story.size(), 3);
    EXPECT_EQ(story[0].text, "Hit by gun while hidden: a blind shot");
    EXPECT_THAT(story[1].text, testing::StartsWith("Spotted by observer, kept by keeper"));
    EXPECT_EQ(story[2].text, "Destroyed by gun; spotted by observer");
    EXPECT_EQ(story[2].deciding, (Question{60, 0, 1}));
}

TEST(BothWays, TellsLineCheckTeamAndIndicatorApartBothWays)
{
    const Execution execution = Scenario{}.oneRay().bush(190).fires({2}).run();
    const auto at = [&](Tick tick, std::size_t way) {
        const auto table = bothWays(explain(execution, {tick, 0, 1}), execution).table;
        return std::vector{table[1][way + 1], table[2][way + 1], table[3][way + 1], table[4][way + 1]};
    };
    EXPECT_THAT(at(30, 0), ElementsAre("yes, 1 of 1", "no", "no", "no"));
    EXPECT_THAT(at(60, 0), ElementsAre("yes, 1 of 1", "yes", "yes", "not yet"));
    EXPECT_THAT(at(240, 0), ElementsAre("yes, 1 of 1", "no", "lingering", "yes"));
    EXPECT_THAT(at(60, 1), ElementsAre("yes, 22 of 22", "no", "no", "no"));
}

} // namespace
} // namespace sightline
