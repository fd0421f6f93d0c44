#include "core/tools/explain/exposure.h"
#include "tests/support/firing_line.h"

namespace sightline {
namespace {

TEST(Spawn, NothingIsInterpolatedAcrossItAndConductStartsAfresh)
{
    Scenario scene;
    scene.fires({1}).record("burning", R"("t":1,"id":"target")").record("destroyed", R"("t":2,"id":"target")");
    scene.record("spawn", R"("t":3,"id":"target")").pose(4, "target", {0, 900, 0}, R"("turret":0)");
    const Execution execution = scene.run();
    EXPECT_THAT(execution.context().doubts().all(), IsEmpty());
    EXPECT_EQ(execution.snapshotAt(119).unitStates[1].presence, Presence::Destroyed);
    EXPECT_EQ(execution.snapshotAt(119).position(1).y, 200);
    const UnitState reborn = execution.snapshotAt(120).unitStates[1];
    EXPECT_TRUE(reborn.canBeChecked() && !reborn.burning && !reborn.firedRecently() && reborn.speed == 0);
    EXPECT_EQ(execution.timeline().visibilityAt(0, 1, 119), Visibility::Lingering);
    EXPECT_EQ(execution.timeline().visibilityAt(0, 1, 120), Visibility::Hidden);
}

TEST(Share, WorksOneWayUnderEveryModelWhileItIsOn)
{
    for (const char* rules : {"armored-0.21", "rts-circle", "shooter"}) {
        Scenario scene;
        scene.rules(rules)
            .record("unit", R"("id":"ally","team":"green","viewRange":0,"camo":0)")
            .pose(0, "ally", {0, -900, 0}, R"("turret":0)");
        scene.record("share", R"("t":2,"from":"blue","to":"green")")
            .record("share", R"("t":4,"from":"blue","to":"green","on":false)");
        const Execution execution = scene.run();
        for (const auto& [tick, shown] : {std::pair(59, false), {60, true}, {119, true}, {120, false}})
            EXPECT_EQ(isShown(execution.timeline().visibilityAt(2, 1, tick)), shown) << rules << tick;
        EXPECT_THAT(exposuresOf(execution, 1, 90)[1].summary, HasSubstr("shared with them by team blue")) << rules;
    }
}

TEST(Move, StandsAsDeclaredUntilItsFirstAndStaysAtItsLast)
{
    // The wall is 40 m wide. From x = 100 at 2 s to 0 at 12 s, its edge reaches the line at 10 s.
    Scenario scene;
    scene.oneRay()
        .wall(100)
        .record("move", R"("t":2,"id":"wall","center":[100,100,5])")
        .record("move", R"("t":12,"id":"wall","center":[0,100,5])");
    for (const auto& [t, reason] :
        {std::pair(1.9, "blocked"), {2, "seen"}, {9.9, "seen"}, {10.1, "blocked"}, {29, "blocked"}})
        EXPECT_EQ(scene.explainAt(t).reason, reason) << t;
}

TEST(Horizon, LiesWhereTheTwoTangentsMeet)
{
    // From 2 m up it is sqrt(2 × 6,371,000 × 2) = 5,048 m away, so two such points see each other up to 10,096 m.
    const auto reasonAt = [](double metres) {
        Scenario scene;
        scene.oneRay().withoutGround().record(
            "terrain", R"("origin":[-20000,-20000],"cell":40000,"heights":[[0,0],[0,0]])");
        return scene.observer(R"("viewRange":90000)")
            .targetAt(metres)
            .set("spotting.max_distance=90000")
            .set("world.earth_radius=6371000")
            .explainAt()
            .reason;
    };
    EXPECT_EQ(reasonAt(10'050), "seen");
    EXPECT_EQ(reasonAt(10'150), "blocked");
}

TEST(Misfits, ARecordOfAnotherShapeIsKeptAndLeavesItsValueOpen)
{
    const Scenario scene = Scenario{}.rules("milsim").record("set", R"("t":2,"id":"target","vars":"prone")");
    EXPECT_THAT(logOf(matchFromLog(scene.log())), HasSubstr(R"("vars":"prone")"));
    EXPECT_EQ(scene.explainAt(1).spotted, true);
    EXPECT_EQ(scene.explainAt(3).spotted, std::nullopt);
}

TEST(FireControl, ARangeByHandHoldsUntilALaseReturns)
{
    FiringLine line;
    line.chooses(0, "mode", "semi")
        .does(0, "range", R"("value":400)")
        .aims(0, 0, 20)
        .does(1, "lase")
        .aims(2, -0.05, -0.03)
        .does(3, "trigger")
        .does(4, "lase");
    EXPECT_THAT(line.log({EventKind::NoReturn}), ElementsAre("no-return@30"));
    EXPECT_EQ(line.figure("range", 3), 400);
    EXPECT_THAT(line.shot().causes[MissPart::Range], HasSubstr("got no return, so the computer kept 400 m"));
    EXPECT_NEAR(line.figure("range", 4), 1000, 5);
}

TEST(FireControl, ABelievedSpeedAndASlowElevationAreEachAPartOfTheMiss)
{
    // Laid for 800 m/s, a round of 1600 m/s passes g × 1000² / 2 × (1 / 800² − 1 / 1600²) = 5.75 m high.
    FiringLine fooled;
    fooled.chooses(0, "mode", "semi")
        .aims(0, -0.05, -0.03)
        .does(1, "lase")
        .does(3, "trigger")
        .set("round.apfsds.believed_speed=800");
    EXPECT_NEAR(fooled.shot().miss->parts[MissPart::MuzzleVelocity].up, 5.75, 0.1);
    EXPECT_EQ(fooled.shot().miss->largest(), MissPart::MuzzleVelocity);
    // At 1 mrad a second, the gun has risen 1 mrad of the 1° asked for: 16.5 m low at 1000 m.
    FiringLine slow;
    slow.chooses(0, "mode", "manual").aims(0, 0, 1).does(1, "trigger").set("fcs.elevation_rate=0.001");
    EXPECT_NEAR(slow.shot().miss->parts[MissPart::ElevationLag].up, -16.45, 0.2);
}

} // namespace
} // namespace sightline
