#include "tests/support/scenario.h"

namespace sightline {
namespace {

std::vector<Tick> firstChecks(const Scenario& scenario, std::size_t count)
{
    const Execution execution = scenario.run();
    std::vector<Tick> ticks;
    for (const auto& check : execution.timeline().checks(0, 1))
        ticks.push_back(check.tick);
    ticks.resize(std::min(count, ticks.size()));
    return ticks;
}

const char* const kSmokeAtTick50 = R"("t":1.6667,"center":[0,100,0],"radius":20,"duration":60)";

// At 200 m the interval is 0.1 + 0.7 × 150 / 450 s: 10 ticks.
TEST(Schedule, FollowsTheTableForTheDistance)
{
    EXPECT_THAT(firstChecks(Scenario{}, 3), ElementsAre(0, 10, 20));
    EXPECT_THAT(firstChecks(Scenario{}.targetAt(20), 3), ElementsAre(0, 3, 6));
    EXPECT_THAT(firstChecks(Scenario{}.targetAt(900), 3), ElementsAre(0, 24, 48));
    EXPECT_THAT(firstChecks(Scenario{}.targetAt(900).rules("armored-0.19"), 2), ElementsAre(0, 60));
    EXPECT_THAT(firstChecks(Scenario{}.targetAt(150).rules("wot"), 2), ElementsAre(0, 15));
    EXPECT_THAT(firstChecks(Scenario{}.targetAt(151).rules("wot"), 2), ElementsAre(0, 30));
    EXPECT_THAT(firstChecks(Scenario{}.set("spotting.intervals=[[0,0]]"), 3), ElementsAre(0, 1, 2));
}

TEST(Schedule, SmokeForcesAnExtraCheckAndClaimsMoveNothing)
{
    const Scenario scenario
        = Scenario{}
              .record("smoke", R"("t":0.5,"center":[90,0,0],"radius":1,"duration":1)")
              .record("claim", R"("t":0.1,"means":"check","observer":"observer","target":"target","spotted":true)");
    EXPECT_THAT(firstChecks(scenario, 4), ElementsAre(0, 10, 15, 20));
    const Scenario recorded = Scenario(scenario).set("spotting.schedule=recorded");
    EXPECT_THAT(refusalOf([&] { recorded.run(); }), HasSubstr("allChecks"));
    EXPECT_THAT(firstChecks(Scenario(recorded).match(R"("allChecks":true)"), 4), ElementsAre(3));
}

TEST(Schedule, AlternatingSpottersStartWithTheFirstAndExplainUsesTheNextTurn)
{
    const Scenario wot = Scenario{}.rules("wot");
    EXPECT_EQ(wot.check(0).rays.size(), 6);
    for (const auto& [t, spotter] : {std::pair(0.0, 0), {0.5, 1}, {1.0, 1}, {1.5, 0}})
        EXPECT_EQ(wot.check(t).rays[0].spotter, spotter) << t;
}

TEST(TeamState, LingersFiveSecondsFadesOneAndReturnsFromAnyState)
{
    const Scenario walled = Scenario{}.wall(100, R"("t":3.1)");
    EXPECT_THAT(walled.story(), ElementsAre("spotted@0", "indicator@75", "lingering@100", "fading@250", "hidden@280"));
    EXPECT_THAT(Scenario(walled).record("remove", R"("t":8.5,"id":"wall")").story(),
        ElementsAre("spotted@0", "indicator@75", "lingering@100", "fading@250", "spotted@260"));
    EXPECT_THAT(
        Scenario(walled).rules("wot").story(), ElementsAre("spotted@0", "indicator@75", "lingering@120", "hidden@420"));
}

TEST(TeamState, SmokeHidesAtOnceAndTheIndicatorNeverLights)
{
    EXPECT_THAT(Scenario{}.record("smoke", kSmokeAtTick50).story(), ElementsAre("spotted@0", "hidden@50"));
    EXPECT_THAT(Scenario{}.record("smoke", kSmokeAtTick50).target(R"("equipment":["recon"])").story(),
        ElementsAre("spotted@0", "indicator@0", "hidden@50"));
}

TEST(TeamState, SmokeDoesNotCutALingerThatAWallBegan)
{
    EXPECT_THAT(Scenario{}.wall(50, R"("t":1)").record("smoke", kSmokeAtTick50).story(),
        ElementsAre("spotted@0", "lingering@30", "indicator@75", "fading@180", "hidden@210"));
}

TEST(TeamState, OnlyASmokedCheckOfThisTickCuts)
{
    // The friend's check holds through the smoke. It dies on tick 65, between two of the observer's smoked checks.
    const Scenario scenario = Scenario{}
                                  .record("smoke", kSmokeAtTick50)
                                  .record("unit", R"("id":"friend","team":"blue","viewRange":400,"camo":0.9)")
                                  .pose(0, "friend", {200, 200, 0})
                                  .record("destroyed", R"("t":2.1667,"id":"friend")");
    EXPECT_THAT(scenario.story(), ElementsAre("spotted@0", "lingering@65", "hidden@70"));
}

TEST(TeamState, AnAbsentTargetIsUnknownAndIsCheckedAsSoonAsItReturns)
{
    const Scenario away = Scenario{}.record("absent", R"("t":3,"id":"target")").pose(3.1, "target", {0, 200, 0});
    EXPECT_THAT(away.story(), ElementsAre("spotted@0", "indicator@75", "unknown@90", "spotted@93"));
    EXPECT_THAT(Scenario{}.record("gap", R"("t":3,"until":4)").story(),
        ElementsAre("spotted@0", "indicator@75", "unknown@90", "spotted@120"));
}

TEST(TeamState, IsUnknownWhereItWouldBeHiddenButACheckIsUnknown)
{
    EXPECT_THAT(Scenario{}.wall(100, R"("t":3,"approximate":true)").story(),
        ElementsAre("spotted@0", "indicator@75", "lingering@90", "fading@240", "unknown@270"));
}

TEST(Sleep, AnAiUnitMakesNoChecksUntilAPlayerIsWithinTheRadius)
{
    const Scenario sleeper
        = Scenario{}.set("world.wake_radius=150").observer(R"("ai":true)").pose(10, "target", {0, 100, 0});
    EXPECT_THAT(sleeper.story(), ElementsAre("spotted@150", "indicator@225"));
    EXPECT_THAT(sleeper.explainAt(1).summary, HasSubstr("observer was asleep"));
    EXPECT_EQ(sleeper.explainAt(1).spotted, false);
}

} // namespace
} // namespace sightline
