#include "tests/support/firing_line.h"

namespace sightline {
namespace {

using testing::DoubleNear;
constexpr double kDegreesAPoint = 0.0002 * 180 / std::numbers::pi;

TEST(Rangefinder, KeepsItsLastRangeUntilABeamReturns)
{
    FiringLine line(600);
    line.aims(1, 0).does(2, "lase").aims(3, 0, 5).does(4, "lase").aims(5, 90, -1).does(6, "lase");
    EXPECT_EQ(line.gunAt(0)["mode"], "semi");
    EXPECT_EQ(line.figure("range", 1.5), 1000);
    EXPECT_NEAR(line.figure("range", 2), 600 - 1.7, 1e-6); // The turret's rear face.
    EXPECT_NEAR(line.figure("range", 4), 600 - 1.7, 1e-6);
    EXPECT_NEAR(line.figure("range", 6), 1.95 / std::sin(std::numbers::pi / 180), 1e-3);
}

TEST(Rangefinder, StepsOverAThinCrestAndSaysSo)
{
    // Above the beam only from 100.7 to 101.3 m, between two steps.
    FiringLine line;
    line.record("terrain", R"("origin":[0.5,100.5],"cell":0.5,"heights":[[0,0],[5,5],[0,0]])");
    const Json gun = line.aims(0, 0).does(0, "lase").gunAt(0);
    EXPECT_EQ(gun["laser"]["hit"], "target");
    EXPECT_NEAR(gun["laser"]["skippedGround"].get<double>(), 100.5 + 0.5 * 1.95 / 5, 1e-6);
}

TEST(Laying, TheTurretTurnsOntoTheAimPointFromTheGun)
{
    FiringLine line;
    line.wall(41);
    EXPECT_NEAR(line.aims(0, 0).does(0, "lase").figure("gunBearing", 1), 1.36, 0.005); // The article's 1.4° at 40 m.
}

TEST(Laying, TheTurretSlewsTheShortWayAtItsRate)
{
    EXPECT_NEAR(FiringLine().aims(0, 170).figure("gunBearing", 2), 1.4 * 180 / std::numbers::pi, 1e-9);
    EXPECT_NEAR(FiringLine().aims(0, 190).figure("gunBearing", 2), 360 - 1.4 * 180 / std::numbers::pi, 1e-9);
}

TEST(Lead, FollowsTheTargetWithItsTimeConstant)
{
    FiringLine line;
    line.match(R"("tickRate":20)");
    line.crossing(1000, 10).aims(0, 0).does(0, "mark");
    EXPECT_NEAR(line.figure("lead", 0.35), 6.25 * (1 - std::exp(-1)), 0.02);
    EXPECT_NEAR(line.figure("lead", 4), 6.25, 0.02);
    EXPECT_EQ(line.chooses(5, "mode", "manual").figure("lead", 5), 0);
    EXPECT_EQ(line.figure("superelevation", 5), 0);
}

TEST(Lead, InSemiComesFromTheReticle)
{
    FiringLine line(-100);
    for (int tick = 0; tick <= 120; ++tick)
        line.aims(tick / 30.0, tick / 30.0 * 0.01 * 180 / std::numbers::pi); // 10 m/s at the first range of 1000 m.
    EXPECT_NEAR(line.figure("lead", 4), 6.25, 0.01);
}

TEST(Gates, ARefusalNamesEveryOne)
{
    const auto tried = [](const FiringLine& line) { return line.log({EventKind::Shot, EventKind::Refused}); };
    EXPECT_THAT(tried(FiringLine().aims(0, 90).does(66 / 30.0, "trigger").does(67 / 30.0, "trigger")),
        ElementsAre("refused not-laid@66", "shot@67"));
    EXPECT_THAT(tried(FiringLine().aims(0, 0, -10).does(1, "trigger")), ElementsAre("refused hull@30"));
    EXPECT_THAT(tried(FiringLine().aims(0, 90, -10).does(3, "trigger")),
        ElementsAre("shot@90")); // The hull is narrower that way.
    EXPECT_THAT(tried(FiringLine().does(1, "trigger").loses(2, "gunner").aims(2, 170, -20).does(2, "trigger")),
        ElementsAre("shot@30", "refused not-laid not-loaded no-crew hull@60"));
}

TEST(Loading, TakesTheArticlesTimes)
{
    const auto reloads = [](FiringLine line) {
        for (int tick = 0; tick < 900; ++tick)
            line.does(tick / 30.0, "trigger");
        return line.log({EventKind::Shot});
    };
    EXPECT_THAT(reloads(FiringLine()), ElementsAre("shot@0", "shot@210", "shot@420", "shot@630", "shot@840"));
    FiringLine human;
    human.observer(R"("weapon":{"loader":"human"})").set("loading.bustle_rounds=2");
    EXPECT_THAT(reloads(human), ElementsAre("shot@0", "shot@180", "shot@360", "shot@690"));
    EXPECT_THAT(reloads(human.loses(1, "loader")), ElementsAre("shot@0", "shot@180", "shot@660"));
}

TEST(Loading, TheAutoloaderTakesTheBarrelButNotTheSight)
{
    FiringLine line;
    line.aims(0, 0).does(1, "trigger").chooses(10, "ammo", "he");
    EXPECT_NEAR(line.figure("gunElevation", 4), 3, 1e-9);
    EXPECT_EQ(line.figure("elevation", 4), 0);
    EXPECT_NEAR(line.figure("gunElevation", 8), 0.1098, 1e-4); // ½ asin(g × 1000 ÷ 1600²)
    EXPECT_NEAR(line.figure("superelevation", 10), 0.3983, 1e-4);
    EXPECT_EQ(line.gunAt(16.9)["loaded"], false);
    EXPECT_EQ(line.gunAt(17)["loaded"], true);
}

TEST(MachineGuns, FireWhileTheMainGunLoadsAndTheRoofGunReaches70)
{
    FiringLine line;
    line.does(0, "trigger")
        .chooses(1, "ammo", "coaxial")
        .does(1, "trigger")
        .chooses(2, "ammo", "roof")
        .aims(2, 120, 85)
        .does(2, "trigger");
    EXPECT_THAT(line.log({EventKind::Shot}), ElementsAre("shot@0", "shot@30", "shot@60"));
    EXPECT_EQ(line.figure("elevation", 9), 70);
    EXPECT_NEAR(line.figure("gunElevation", 9), 70, 1e-9);
}

TEST(Marks, EightAtMostNumberedInOrderAndSteppedByBearing)
{
    FiringLine line(-900);
    const std::array bearings{20, 350, 60, 5, 100, 140, 200, 300, 250};
    for (std::size_t index = 0; index < bearings.size(); ++index)
        line.marks(static_cast<double>(index), fmt::format("b{}", bearings[index]), bearings[index]);
    EXPECT_EQ(line.gunAt(9)["marks"].size(), 8);
    EXPECT_THAT(line.log({EventKind::Ignored}), ElementsAre("ignored mark: 8 targets are already marked@240"));
    line.does(10, "next").does(11, "next").does(12, "next").does(13, "previous");
    EXPECT_EQ(line.gunAt(10)["current"], "b350");
    EXPECT_EQ(line.gunAt(11)["current"], "b5");
    EXPECT_EQ(line.gunAt(12)["current"], "b20");
    // 0.45 s is 14 ticks, so after 7 it is half way from 20° to 5°, less the sight's offset.
    EXPECT_NEAR(line.figure("bearing", 13 + 7 / 30.0), 12.5 - 0.11, 0.02);
    EXPECT_NEAR(line.figure("bearing", 13 + 14 / 30.0), 5 - 0.11, 0.02);

    line.does(15, "mark").aims(16, 250 - 0.11).does(16, "mark").aims(17, 0, 20).does(17, "mark").does(18, "clear");
    EXPECT_EQ(line.gunAt(15)["marks"].size(), 7);
    EXPECT_EQ(line.gunAt(16)["markNumbers"], Json({1, 2, 3, 5, 6, 7, 8, 9}));
    EXPECT_EQ(line.gunAt(17)["tracking"], false);
    EXPECT_EQ(line.gunAt(17)["marks"].size(), 8);
    EXPECT_EQ(line.gunAt(18)["marks"].size(), 0);
    EXPECT_EQ(line.gunAt(18)["mode"], "auto");
}

TEST(Marks, AWreckStaysAMomentAndThenTheNearestTakesOver)
{
    FiringLine line(-900);
    line.marks(0, "far", 80).marks(1, "near", 30).marks(2, "doomed", 10).record("destroyed", R"("t":5,"id":"doomed")");
    EXPECT_EQ(line.gunAt(6.5 - 1 / 30.0)["current"], "doomed");
    EXPECT_EQ(line.gunAt(6.5)["current"], "near");
    EXPECT_NEAR(line.figure("bearing", 7), 29.9, 0.05);

    const Json overridden = line.nudges(4, 190).gunAt(8);
    EXPECT_EQ(overridden["current"], "near");
    EXPECT_EQ(overridden["override"], true);
    EXPECT_NEAR(overridden["bearing"].get<double>(), 9.9 + 100 * kDegreesAPoint, 0.05);
}

TEST(Override, ShiftsToItsLimitAndLetsGo90PointsPastIt)
{
    FiringLine line;
    line.aims(0, 0).does(0, "mark").nudges(1, 50, -20).nudges(2, 100, -150).nudges(3, 39).nudges(4, 1);
    const double bearing = line.figure("bearing", 0.5);
    const double elevation = line.figure("elevation", 0.5);
    EXPECT_NEAR(turnBetween(bearing, line.figure("bearing", 1)), 50 * kDegreesAPoint, 1e-9);
    EXPECT_NEAR(line.figure("elevation", 1) - elevation, -20 * kDegreesAPoint, 1e-9);
    EXPECT_NEAR(turnBetween(bearing, line.figure("bearing", 3)), 100 * kDegreesAPoint, 1e-9);
    EXPECT_EQ(line.gunAt(3)["tracking"], true);
    const Json after = line.gunAt(4);
    EXPECT_EQ(after["override"], true);
    EXPECT_EQ(after["tracking"], false);
    EXPECT_EQ(after["current"], "target");
    EXPECT_EQ(after["bearing"], line.gunAt(3)["bearing"]);
}

TEST(Override, LeadStartsFromTheTargetsMotionAndThenFollowsTheReticle)
{
    FiringLine line;
    line.crossing(1000, 10).aims(0, 0).does(0, "mark").nudges(5, 0, 190);
    EXPECT_NEAR(line.figure("lead", 5), 6.25, 0.03);
    EXPECT_NEAR(line.figure("lead", 5.7), 6.25 * std::exp(-2), 0.01);
}

TEST(BrokenSight, LeavesManualModeAtFourTimes)
{
    FiringLine line;
    line.aims(0, 0)
        .does(0, "zoom", R"("value":12)")
        .does(0, "mark")
        .loses(1, "sight")
        .does(2, "lase")
        .chooses(3, "mode", "semi");
    EXPECT_EQ(line.figure("zoom", 0.5), 12);
    EXPECT_EQ(line.figure("zoom", 4), 4);
    EXPECT_EQ(line.gunAt(4)["mode"], "manual");
    EXPECT_THAT(line.log({EventKind::Ignored}),
        ElementsAre("ignored lase: the sight is broken@60", "ignored mode: the sight is broken@90"));
}

TEST(LaserWarning, SmokeGoesTowardTheBeamAndSpottingSeesItFromTheNextTick)
{
    const auto lased = [](const std::string& warning) {
        FiringLine line(200);
        return line.does(0, "warning", fmt::format(R"("value":"{}")", warning), "target").aims(0, 0).does(2, "lase");
    };
    const Execution automatic = lased("automatic").run();
    EXPECT_THAT(automatic.snapshotAt(60).smoke, IsEmpty());
    EXPECT_EQ(automatic.snapshotAt(61).smoke.size(), 4);
    EXPECT_EQ(automatic.timeline().visibilityAt(0, 1, 60), Visibility::Spotted);
    EXPECT_EQ(automatic.timeline().visibilityAt(0, 1, 61), Visibility::Hidden);
    EXPECT_THAT(lased("warn").log({EventKind::Lased, EventKind::Grenades}), ElementsAre("lased@60"));
    EXPECT_THAT(
        lased("warn").does(3, "smoke", {}, "target").run().snapshotAt(91).smoke[0].center.y, DoubleNear(178, 1));
    EXPECT_FALSE(lased("off").run().snapshotAt(61).fireControl.guns()[1].beam);
}

TEST(RecomputedShots, CostCamouflageOnceWithOrWithoutTheirRecord)
{
    for (const std::optional<double> recorded : {std::optional<double>(), {2.0}, {1.95}, {2.1}}) {
        FiringLine line(200);
        line.target(R"("weapon":{"kind":"autocannon","magazine":9})");
        if (recorded)
            line.record("fire", fmt::format(R"("t":{},"id":"target","velocity":[0,900,0])", *recorded));
        line.does(2, "trigger", {}, "target");
        EXPECT_EQ(line.check(3).term("firing"), 0.02);
        EXPECT_EQ(line.log({EventKind::Shot}).size(), 1);
        EXPECT_EQ(line.run().timeline().shots().size(), 1);
    }
}

TEST(RecomputedTurret, IsUsedBySpottingOnlyWhereNoneIsRecorded)
{
    FiringLine line(200);
    line.aims(0, 90, 0).does(0, "aim", R"("bearing":90)", "target").pose(0, "target", {0, 200, 0});
    EXPECT_NEAR(line.check(5).rays[0].line.ray.to.x, 6, 0.01); // The barrel tip.
    EXPECT_EQ(line.run().snapshotAt(150).unitStates[0].pose.turret, 0);
    EXPECT_NEAR(line.figure("gunBearing", 5), 90.05, 0.01);
}

TEST(FcsNext, ClosesThreeGaps)
{
    const auto smoked = [](const std::string& rules, const Fields& fields) {
        FiringLine line;
        line.rules(rules).observer(fields).record("smoke", R"("t":2,"center":[0,900,2],"radius":20,"duration":9)");
        return line.aims(0, 0).does(0, "mark").log({EventKind::TrackingLost});
    };
    EXPECT_THAT(smoked("armored-0.21", R"("ai":false)"), IsEmpty());
    EXPECT_THAT(smoked("fcs-next", R"("equipment":["keen-eye"])"), ElementsAre("tracking-lost smoke@60"));
    EXPECT_THAT(smoked("fcs-next", R"("equipment":["thermal"])"), IsEmpty());

    FiringLine hill;
    hill.rules("fcs-next")
        .observer(R"("equipment":["thermal"])")
        .record("terrain", R"("t":3,"origin":[-50,500],"cell":100,"heights":[[9,9],[9,9]])");
    EXPECT_THAT(
        hill.aims(0, 0).does(0, "mark").log({EventKind::TrackingLost}), ElementsAre("tracking-lost terrain@90"));

    FiringLine commander;
    commander.aims(0, 90).does(1, "mark", R"("value":"commander","bearing":0,"elevation":-0.05)");
    EXPECT_THAT(commander.log({EventKind::Ignored}), ElementsAre("ignored mark: only the gunner can mark@30"));
    commander.rules("fcs-next");
    EXPECT_EQ(commander.gunAt(2)["current"], "target");
}

TEST(GunnerInput, AnUnknownActionOrValueIsAnError)
{
    EXPECT_THAT(refusalOf([] { FiringLine().does(0, "triger").run(); }), HasSubstr("did you mean \"trigger\"?"));
    EXPECT_THAT(refusalOf([] { FiringLine().chooses(0, "ammo", "sabot").run(); }),
        AllOf(HasSubstr("match.jsonl:"), HasSubstr("apfsds")));
    EXPECT_THAT(refusalOf([] { FiringLine().chooses(0, "zoom", "near").run(); }), HasSubstr("must be a number"));
}

} // namespace
} // namespace sightline
