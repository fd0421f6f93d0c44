#include "core/data/rules/rule_file.h"
#include "core/foundation/math/decay.h"
#include "tests/support/firing_line.h"

namespace sightline {
namespace {

constexpr double kDegreesPerRadian = 180 / std::numbers::pi;

TEST(Ballistics, TheArticlesTimesOfFlight)
{
    EXPECT_NEAR(FiringLine().aims(0, 0).figure("timeOfFlight", 1), 0.63, 0.0051);
    EXPECT_NEAR(FiringLine().chooses(0, "ammo", "HEAT").figure("timeOfFlight", 0), 0.93, 0.005);
    EXPECT_NEAR(FiringLine().chooses(0, "ammo", "he").figure("timeOfFlight", 0), 1.19, 0.005);
}

TEST(Ballistics, TheLowArcIsTheTextbooks)
{
    for (const double range : {40.0, 1000.0, 4000.0, 30'000.0}) {
        const auto [direction, seconds] = Ballistics(840, 9.81).arcTo({range, 0, 0});
        const double angle = std::asin(9.81 * range / (840 * 840)) / 2;
        EXPECT_NEAR(elevationOf(direction), angle * kDegreesPerRadian, 1e-10);
        EXPECT_NEAR(seconds, 2 * 840 * std::sin(angle) / 9.81, 1e-9);
    }
    EXPECT_NEAR(elevationOf(Ballistics(10, 9.81).arcTo({1000, 0, 0}).direction), 45, 1e-9);
}

TEST(Ballistics, AShellLandsWhereTheVacuumSolutionSays)
{
    const Shot shot = FiringLine()
                          .chooses(0, "ammo", "he")
                          .chooses(0, "mode", "manual")
                          .aims(0, 90, 1)
                          .does(8, "trigger")
                          .shot()
                          .shot;
    const double up = 840 * std::sin(1 / kDegreesPerRadian);
    const double seconds = (up + std::sqrt(up * up + 2 * 9.81 * 1.95)) / 9.81;
    EXPECT_NEAR(shot.landing->seconds, seconds, 1e-4);
    EXPECT_NEAR(length(shot.landing->position), 840 * std::cos(1 / kDegreesPerRadian) * seconds, 0.02);
}

// The figures of py-ballisticcalc's tests: coefficient 0.223 at 2750 ft/s, after 1000 yards. They are for a wind
// of 5 mph from 45° behind, so the shell is flown in the frame of that air.
TEST(Ballistics, DragMatchesAnIndependentCalculator)
{
    SKIP_WITHOUT_REAL_FILES();
    for (const auto& [table, feetASecond, seconds] :
        {std::tuple("G1", 776.4, 2.495), std::tuple("G7", 1086.0, 1.748)}) {
        Rules rules = loadRules(std::string(kDefaultRules));
        applySetting(rules, "round.he.drag=" + realFile(fmt::format("ballistics/{}_drag.csv", table)).string());
        applySetting(rules, "round.he.coefficient=0.223");
        const Vec3 wind = directionOf(45) * (5 * 0.44704);
        const auto passage = Ballistics(rules, Round::He)
                                 .through({{}, Vec3{0, 2750 * 0.3048, 0} - wind}, {0, 914.4, 0}, {0, 1, 0}, wind * -1);
        EXPECT_NEAR(length(passage.flight.velocity + wind) / 0.3048, feetASecond, feetASecond * 0.0005) << table;
        EXPECT_NEAR(passage.seconds, seconds, seconds * 0.0005) << table;
    }
}

TEST(Ballistics, TheComputerAllowsForDrag)
{
    FiringLine line(2000);
    line.set("round.apfsds.drag=[[0,0.3]]").set("round.apfsds.coefficient=0.5");
    const ShotReport report = line.aims(0, 0).does(0, "mark").does(1, "trigger").shot();
    EXPECT_EQ(report.outcome, ShotOutcome::Hit);
    EXPECT_LT(report.miss->whole.size(), 0.05);
    // With a constant coefficient the speed falls as e^−kx, where k = ρ Cd π ÷ (8 × 0.5 × 703.07) for each metre.
    const double k = 1.225 * 0.3 * std::numbers::pi / (8 * 0.5 * 703.07);
    EXPECT_NEAR(report.miss->seconds, (std::exp(k * 2000.5) - 1) / (k * 1600), 0.002);
}

TEST(Ballistics, ShellsMeetSolidsWaterAndVehiclesWhereTheyAreThen)
{
    const auto struck = [](FiringLine line) { return line.aims(0, 0).does(1, "trigger").log({EventKind::Impact}); };
    FiringLine walled;
    walled.wall(500, R"("blocks":["shell"])");
    EXPECT_THAT(struck(walled), ElementsAre("impact wall@40"));
    FiringLine netted;
    netted.wall(500, R"("blocks":["sight"])").bush(600);
    EXPECT_THAT(struck(netted), ElementsAre("impact target@49"));
    FiringLine flooded(-50);
    flooded.record("terrain", R"("origin":[-100,0],"cell":3000,"heights":[[0,0],[0,0]],"water":1)");
    EXPECT_THAT(struck(flooded), ElementsAre(HasSubstr("impact water")));

    // At 2 Hz the target is nowhere near the shell's line on either tick, but crosses it in between.
    FiringLine coarse;
    coarse.match(R"("tickRate":2)").targetAt(400).pose(1, "target", {-10, 400, 0}).pose(1.5, "target", {10, 400, 0});
    EXPECT_THAT(struck(coarse.chooses(0, "mode", "manual")), ElementsAre("impact target@3"));
}

TEST(Ballistics, DispersionHasItsSigmaAndDependsOnTheSeed)
{
    const auto scatter = [](int seed, bool broken) {
        FiringLine line;
        line.match(fmt::format(R"("seed":{})", seed)).set("ballistics.dispersion=0.3");
        line.chooses(0, "ammo", "coax").loses(0, broken ? "sight" : "loader");
        for (int shot = 0; shot < 290; ++shot)
            line.does(1 + shot / 10.0, "trigger");
        const Execution execution = line.run();
        double squares = 0;
        for (const Shot& shot : execution.timeline().shots())
            squares += std::pow(distance(normalized(shot.flight.velocity), shot.bore), 2);
        return 1000 * std::sqrt(squares / 2 / 290);
    };
    EXPECT_NEAR(scatter(1, false), 0.3, 0.03);
    EXPECT_NEAR(scatter(1, true) / scatter(1, false), 4, 1e-3);
    EXPECT_NE(scatter(1, false), scatter(2, false));
}

TEST(Decay, EqualsTheSystemsExponential)
{
    for (const double x : {0.0, 1e-6, 1 / 10.5, 0.5, 3.0, 40.0})
        EXPECT_NEAR(decayOver(x) / std::exp(-x), 1, 1e-13);
}

} // namespace
} // namespace sightline
