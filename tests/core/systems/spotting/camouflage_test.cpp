#include "tests/support/scenario.h"

namespace sightline {
namespace {

constexpr double kTight = 1e-9;

double firingAfter(const Fields& target, const std::vector<double>& shots, double t)
{
    return Scenario{}.target(target).fires(shots).check(t).term("firing");
}

TEST(Firing, OneShotCostsByClassAndWeaponAndDoesNotStack)
{
    const std::vector<std::pair<Fields, double>> cases{{R"("class":"mbt")", 0.25}, {R"("class":"lt")", 0.20},
        {R"("class":"afv")", 0.15}, {R"("class":"td")", 0.10}, {R"("class":"spg")", 0.25},
        {R"("class":"afv","weapon":{"kind":"atgm"})", 0.20}, {R"("class":"td","weapon":{"kind":"atgm"})", 0.10},
        {R"("weapon":{"penalty":0.07})", 0.07}, {R"("weapon":{"magazine":2})", 0.25}};
    for (const auto& [target, penalty] : cases)
        EXPECT_EQ(firingAfter(target, {1, 2}, 2), penalty) << target;
}

TEST(Firing, AMagazineCostsMoreWithEachShotOfAString)
{
    const Fields sixRounds = R"("weapon":{"magazine":6},"equipment":["paint"])";
    const std::vector<double> shots{1, 2, 3, 4, 5, 6, 7};
    EXPECT_NEAR(firingAfter(sixRounds, shots, 1), 0.25 / 3, kTight);
    EXPECT_NEAR(firingAfter(sixRounds, shots, 3), 0.25, kTight);
    EXPECT_NEAR(firingAfter(sixRounds, shots, 4), 0.25 + 0.17 / 3, kTight);
    EXPECT_NEAR(firingAfter(sixRounds, shots, 7), 0.42, kTight);
    EXPECT_EQ(firingAfter(sixRounds, shots, 12), 0);
}

TEST(Firing, ShotsFiveSecondsApartStartANewString)
{
    const Fields autocannon = R"("weapon":{"kind":"autocannon"})";
    EXPECT_NEAR(firingAfter(autocannon, {1, 1, 5.9}, 6), 0.06, kTight);
    EXPECT_NEAR(firingAfter(autocannon, {1, 6}, 6), 0.02, kTight);
}

TEST(Firing, Before021TheFirstShotCostsTheSinglePenaltyAndTheSecondEverything)
{
    const Scenario old = Scenario{}.rules("armored-0.19").target(R"("weapon":{"kind":"autocannon"})").fires({1, 2});
    EXPECT_NEAR(*old.check(1).ownCamouflage, 0.12, kTight);
    EXPECT_EQ(old.check(2).ownCamouflage, 0);
}

TEST(Firing, UnderWotLeavesAQuarterForOneSecond)
{
    const Scenario shot = Scenario{}.rules("wot").target(R"("weapon":{"magazine":4})").fires({1, 1.5});
    EXPECT_NEAR(*shot.check(1.5).ownCamouflage, 0.37 / 4, kTight);
    EXPECT_EQ(shot.check(2.5).ownCamouflage, 0.37);
}

TEST(Movement, RampsUpAndDownOverHalfASecond)
{
    const Scenario dash = Scenario{}.pose(2, "target", {40, 200, 0});
    EXPECT_EQ(dash.check(0).term("movement"), 0);
    EXPECT_NEAR(dash.check(0.2).term("movement"), 0.04, kTight);
    EXPECT_NEAR(dash.check(0.5).term("movement"), 0.10, kTight);
    // At 20 m/s, the speed over the last 6 ticks is still 10 m/s on tick 63. From tick 64 the penalty falls.
    EXPECT_NEAR(dash.check(63 / 30.0).term("movement"), 0.10, kTight);
    EXPECT_NEAR(dash.check(69 / 30.0).term("movement"), 0.06, kTight);
}

TEST(Movement, DependsOnClassAndSpeed)
{
    const auto penaltyAt = [](const char* unitClass, double speed) {
        return Scenario{}
            .target(fmt::format(R"("class":"{}")", unitClass))
            .pose(10, "target", {speed * 10, 200, 0})
            .check(5)
            .term("movement");
    };
    EXPECT_NEAR(penaltyAt("mbt", 4), 0.04, kTight);
    EXPECT_EQ(penaltyAt("lt", 20), 0);
    EXPECT_EQ(penaltyAt("afv", 4.9), 0);
    EXPECT_NEAR(penaltyAt("afv", 5), 0.05, kTight);
}

TEST(Movement, CountsTheHullsTurnButNotTheTurrets)
{
    const double endSpeed = 45 * std::numbers::pi / 180 * 3.5;
    EXPECT_NEAR(
        Scenario{}.pose(2, "target", {0, 200, 0}, R"("yaw":90)").check(1).term("movement"), endSpeed / 100, kTight);
    EXPECT_EQ(Scenario{}.pose(2, "target", {0, 200, 0}, R"("turret":90)").check(1).term("movement"), 0);
}

TEST(Equipment, AppliesWhenStillOrWhenMoving)
{
    const Scenario fitted = Scenario{}.target(R"("equipment":["paint","absorbing-paint","starter","blend-in"])");
    EXPECT_NEAR(fitted.check().term("equipment"), 0.13, kTight);
    EXPECT_NEAR(Scenario(fitted).pose(10, "target", {1, 200, 0}).check(5).term("equipment"), 0.11,
        kTight); // 0.1 m/s is moving.
}

TEST(Penalties, SubtractDownToTheFloorOrScale)
{
    const Scenario marked = Scenario{}
                                .record("burning", R"("t":1,"id":"target","on":true)")
                                .record("burning", R"("t":3,"id":"target","on":false)")
                                .record("designate", R"("t":1,"id":"observer","target":"target")")
                                .record("designate", R"("t":2,"id":"observer","target":"target")");
    EXPECT_EQ(marked.check(2).ownCamouflage, 0);
    EXPECT_NEAR(*Scenario(marked).set("camouflage.floor=-1").check(2).ownCamouflage, 0.37 - 0.30 - 0.50, kTight);
    EXPECT_NEAR(*Scenario(marked).set("camouflage.penalties=scale").check(2).ownCamouflage, 0.37 * 0.70 * 0.50, kTight);
    EXPECT_EQ(marked.check(11.9).term("designation"), 0.50);
    EXPECT_EQ(marked.check(12).ownCamouflage, 0.37);
}

TEST(Penalties, TheHandicapIsForAiInPveOnly)
{
    EXPECT_EQ(Scenario{}.match(R"("mode":"pve","difficulty":"medium")").target(R"("ai":true)").check().term("handicap"),
        0.15);
    EXPECT_EQ(Scenario{}.match(R"("mode":"pve","difficulty":"medium")").check().term("handicap"), 0);
    EXPECT_EQ(Scenario{}.match(R"("difficulty":"medium")").target(R"("ai":true)").check().term("handicap"), 0);
}

} // namespace
} // namespace sightline
