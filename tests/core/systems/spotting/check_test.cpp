#include "core/data/rules/rule_file.h"
#include "tests/support/scenario.h"

namespace sightline {
namespace {

constexpr double kExact = 1e-9;

TEST(SpottingDistance, GivesThePublishedValues)
{
    EXPECT_NEAR(*Scenario{}.rules("armored-0.19").check().spottingDistance, 252, kExact);
    EXPECT_NEAR(*Scenario{}.check().spottingDistance, 270.5, kExact);
    EXPECT_NEAR(loadRules("armored-0.19").spottingDistance(400, 0.9, Mode::Pvp), 40, kExact);
    EXPECT_NEAR(loadRules("armored-0.20").spottingDistance(400, 0.9, Mode::Pvp), 85, kExact);
    for (const auto& [camo, metres] : {std::pair(0.1687, 383), {0.1265, 399}, {0.0334, 437}, {0.0251, 440}})
        EXPECT_NEAR(loadRules("wot").spottingDistance(450, camo, Mode::Pvp), metres, 0.5);
}

TEST(SpottingDistance, IsCappedBeforeThePveFactor)
{
    EXPECT_NEAR(*Scenario{}.match(R"("mode":"pve")").observer(R"("viewRange":2000)").check().spottingDistance,
        808 * 0.45, kExact);
}

TEST(Check, PassesOnTheLimitAndNotAMillimetreBeyond)
{
    EXPECT_EQ(Scenario{}.targetAt(270.5).check().reason, Reason::Seen);
    EXPECT_EQ(Scenario{}.targetAt(270.501).check().reason, Reason::TooFar);
}

TEST(Check, ProximityGoesThroughWallsAndIsMeasuredIn3D)
{
    EXPECT_EQ(Scenario{}.targetAt(50).wall(25).check().reason, Reason::Proximity);
    EXPECT_EQ(Scenario{}.pose(0, "target", {0, 50, 1}).wall(25).check().reason, Reason::Blocked);
}

TEST(Check, CastsTwoByElevenRaysAndStillGivesALimitWhenAllAreBlocked)
{
    const CheckReport check = Scenario{}.bush(150).wall(100).check();
    EXPECT_EQ(check.count(Clearance::Blocked), 22);
    EXPECT_EQ(std::pair(check.rays[11].spotter, check.rays[11].point), (std::pair<std::size_t, std::size_t>(1, 0)));
    EXPECT_EQ(check.environment, 0);
    EXPECT_NEAR(*check.spottingDistance, 270.5, kExact);
}

TEST(Check, PointsFollowHullTurretAndGun)
{
    // A 6 m barrel pivots 1.95 m up. Hull and turret together face south; 30° of elevation lifts the tip by 3 m.
    const Vec3 tip = Scenario{}.targetAt(200, R"("yaw":90,"turret":90,"gun":30)").check().rays[0].line.ray.to;
    EXPECT_NEAR(distance(tip, {0, 200 - 3 * std::sqrt(3), 4.95}), 0, kExact);
}

TEST(Check, ARayThatStartsInsideASolidIsBlockedUnlessTheRulesIgnoreIt)
{
    const Scenario inside = Scenario{}.oneRay().wall(0);
    EXPECT_THAT(inside.explainAt().summary, HasSubstr("starts inside wall"));
    EXPECT_EQ(Scenario(inside).set("spotting.inside_solid=ignore").check().reason, Reason::Seen);
    EXPECT_THAT(Scenario{}.pose(0, "observer", {0, 0, -9}).explainAt().summary, HasSubstr("under the ground"));
}

TEST(Check, AnEyeInAnApproximateSolidMayBeOutsideTheRealOne)
{
    const Scenario mesh = Scenario{}.targetAt(60).record("solid",
        R"("approximate":true,"vertices":[[-100,-100,-1],[400,-100,-1],[-100,400,-1],[-100,-100,400]],)"
        R"("triangles":[[0,2,1],[0,1,3],[1,2,3],[2,0,3]])");
    for (Scenario inside : {Scenario{}.wall(0, R"("approximate":true)"), mesh}) {
        inside.oneRay().set("spotting.inside_solid=ignore");
        EXPECT_EQ(inside.check().reason, Reason::Unknown);
        EXPECT_THAT(inside.story(), ElementsAre("unknown@0"));
    }
}

TEST(Check, SmokeIsTheReasonOnlyWhereItWouldPassWithout)
{
    const Scenario smoked = Scenario{}.record("smoke", R"("t":0,"center":[0,100,0],"radius":20,"duration":5)");
    EXPECT_EQ(smoked.check().reason, Reason::Smoke);
    EXPECT_EQ(smoked.check(149 / 30.0).reason, Reason::Smoke);
    EXPECT_EQ(smoked.check(5).reason, Reason::Seen);
    EXPECT_EQ(Scenario(smoked).targetAt(300).check().reason, Reason::Blocked);
}

TEST(Check, TheGunSightSeesFurtherOnlyAlongTheGun)
{
    const Scenario far = Scenario{}.rules("armored-gunsight-cone").targetAt(320);
    EXPECT_NEAR(*far.check().spottingDistance, 50 + 450 * 0.63, kExact);
    EXPECT_EQ(far.check().deciding().spotter, 0);
    EXPECT_EQ(Scenario(far).pose(0, "observer", {}, R"("turret":7)").check().reason, Reason::TooFar);
}

TEST(ViewRange, AddsTheBonusesThatApplyThenTakesTheHandicap)
{
    const Scenario scout = Scenario{}.observer(R"("equipment":["recon","optics","Optics"],"ai":true)");
    EXPECT_NEAR(*scout.check().viewRange, 400 * 1.20, kExact);
    EXPECT_NEAR(*Scenario(scout).pose(10, "observer", {10, 0, 0}).check(5).viewRange, 400 * 1.05, kExact);
    const Scenario pve = Scenario(scout).match(R"("mode":"pve","difficulty":"easy")");
    EXPECT_NEAR(*pve.check().viewRange, 400 * 1.20 * 0.85, kExact);
    EXPECT_NEAR(*Scenario(pve).rules("armored-0.20").check().viewRange, 400 * 1.20, kExact);
    EXPECT_NEAR(*Scenario(scout).match(R"("mode":"pve")").check().viewRange, 400 * 1.20, kExact);
}

TEST(Unknown, IsTheAnswerOnlyWhereBestAndWorstCaseDiffer)
{
    const Scenario box = Scenario{}.wall(100, R"("approximate":true)");
    EXPECT_EQ(box.check().reason, Reason::Unknown);
    EXPECT_EQ(Scenario(box).targetAt(300).check().reason, Reason::TooFar);
    EXPECT_EQ(Scenario{}.withoutGround().check().reason, Reason::Unknown);
    EXPECT_EQ(Scenario{}.withoutGround().bush(900).check().reason, Reason::Seen);
    EXPECT_EQ(Scenario{}.record("terrain", R"("origin":[-20,90],"cell":40,"heights":[[null,0],[0,0]])").check().reason,
        Reason::Unknown);

    const Scenario noCamo = Scenario{}.target(R"("camo":null)");
    EXPECT_EQ(noCamo.check().reason, Reason::Unknown);
    EXPECT_EQ(Scenario(noCamo).targetAt(401).check().reason, Reason::TooFar);
    EXPECT_EQ(Scenario(noCamo).wall(100).check().reason, Reason::Blocked);
    EXPECT_EQ(
        Scenario(noCamo).rules("armored-0.20").fires({0, 1}).check(1).reason, Reason::Seen); // Nothing is left to know.
}

TEST(Unknown, GivesTheViewRangeThatWouldHaveBeenNeeded)
{
    const CheckReport check = Scenario{}.observer(R"("viewRange":null)").targetAt(270.5).check();
    EXPECT_EQ(check.reason, Reason::Unknown);
    EXPECT_FALSE(check.spottingDistance);
    EXPECT_NEAR(*check.neededViewRange, 400, 1e-6);
}

TEST(Foliage, GivesNoCoverWhileTheBarrelSticksOut)
{
    const Scenario hidden = Scenario{}.targetAt(300).bush(294, 3);
    EXPECT_NEAR(hidden.check().environment, 0.30, kExact);
    const CheckReport check = Scenario(hidden).targetAt(300, R"("turret":90)").check();
    EXPECT_EQ(check.deciding().point, 0);
    EXPECT_EQ(check.environment, 0);
}

TEST(Foliage, IsNotCountedWithin15MetresOfTheObserver)
{
    EXPECT_EQ(Scenario{}.oneRay().bush(15).check().environment, 0);
    EXPECT_NEAR(Scenario{}.oneRay().bush(15.01).check().environment, 0.30, kExact);
}

TEST(Foliage, AddsPortableCoverThenCapsThenAppliesThermal)
{
    const Scenario sparse = Scenario{}.oneRay().bush(100, 5, R"("kind":"sparse")").bush(120, 5, R"("camo":0.07)");
    EXPECT_NEAR(sparse.check().environment, 0.22, kExact);
    EXPECT_NEAR(Scenario(sparse)
                    .target(R"("equipment":["adaptiv"])")
                    .observer(R"("equipment":["thermal","keen-eye"])")
                    .check()
                    .environment,
        0.45 * 0.4, kExact);
    EXPECT_EQ(Scenario(sparse).target(R"("camo":0.9)").check().totalCamouflage, 1);
}

TEST(Foliage, NearTheTargetIsThinnedForFiveSecondsAfterAShot)
{
    const Scenario shot
        = Scenario{}.oneRay().bush(190).bush(194, 3, R"("kind":"sparse")").bush(100, 5, R"("camo":0.05)").fires({1});
    EXPECT_NEAR(shot.check(1).environment, 0.45 * 0.34 + 0.05, kExact);
    EXPECT_NEAR(shot.check(179 / 30.0).environment, 0.45 * 0.34 + 0.05, kExact);
    EXPECT_NEAR(shot.check(6).environment, 0.45, kExact);
    EXPECT_NEAR(Scenario(shot).set("foliage.when_firing=strongest").check(1).environment, 0.30 * 0.34 + 0.05, kExact);
    EXPECT_NEAR(Scenario(shot).rules("wot").check(1).environment, 0.50 * 0.30 + 0.05, kExact);
}

TEST(Foliage, TheEleventhVolumeBlocksOrIsIgnoredOrCounts)
{
    Scenario ten = Scenario{}.oneRay();
    for (int bush = 0; bush < 10; ++bush)
        ten.bush(4 + bush, 0.4); // Too near the observer to give cover, but they count toward the limit.
    EXPECT_EQ(ten.check().reason, Reason::Seen);
    const Scenario eleven = Scenario(ten).bush(190);
    EXPECT_EQ(eleven.check().rays[0].line.blocker->kind, ObstacleKind::FoliageLimit);
    EXPECT_EQ(Scenario(eleven).set("foliage.past_limit=ignore").check().reason, Reason::Seen);
    EXPECT_NEAR(Scenario(eleven).set("foliage.past_limit=unlimited").check().environment, 0.30, kExact);
}

TEST(CoverIndicator, ShowsFoliageOneWayAndFullCoverTheOther)
{
    const Execution execution = Scenario{}.bush(190, 2).wall(215).run();
    const Snapshot snapshot = execution.snapshotAt(0);
    const auto sectors
        = coverIndicator(snapshot.actor(execution.context(), 1), snapshot.surroundings(execution.context()));
    ASSERT_EQ(sectors.size(), 32);
    EXPECT_EQ(sectors[0].bonus, 1);
    EXPECT_EQ(sectors[8].bonus, 0);
    EXPECT_EQ(sectors[16].bonus, 0.30);
}

} // namespace
} // namespace sightline
