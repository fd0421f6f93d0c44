#include "core/data/rules/rule_file.h"
#include "core/tools/audit/audit.h"
#include "core/tools/compare/comparison.h"
#include "core/tools/generate/generator.h"
#include "core/tools/shots/ideal.h"
#include "tests/support/firing_line.h"

namespace sightline {
namespace {

/// The target's middle, the mean of its 11 check points, is 1.777 m up and 0.545 m ahead.
FiringLine onTheMiddle(double range)
{
    FiringLine line(range);
    return line.aims(0, -0.95 / range * 180 / std::numbers::pi, -0.173 / range * 180 / std::numbers::pi);
}

/// The cause must come out largest, and the parts must add up to where the shell really went.
Offset blamed(const FiringLine& line, MissPart cause)
{
    const ShotReport report = line.shot();
    EXPECT_EQ(report.outcome, ShotOutcome::Miss) << report.summary;
    EXPECT_EQ(nameOf(report.miss->largest()), nameOf(cause)) << report.summary;
    Offset sum;
    for (const MissPart part : allOf<MissPart>())
        sum = sum + report.miss->parts[part];
    EXPECT_NEAR((sum - report.miss->whole).size(), 0, 1e-9);
    const Vec3 middle = report.miss->targetPose.position + Vec3{0, 6.0 / 11, 19.55 / 11};
    EXPECT_NEAR(sum.size(), distance(report.miss->shell, middle), 0.01);
    return report.miss->parts[cause];
}

TEST(Miss, AGoodShotHasNoParts)
{
    const ShotReport report = FiringLine().crossing(1000, 12).aims(0, 0).does(0, "mark").does(5, "trigger").shot();
    EXPECT_EQ(report.outcome, ShotOutcome::Hit);
    EXPECT_LT(report.miss->whole.size(), 0.03);
}

TEST(Miss, ByAStaleRange)
{
    FiringLine line = onTheMiddle(2000);
    line.wall(701).record("remove", R"("t":2,"id":"wall")");
    line.chooses(0, "ammo", "he").does(1, "lase").does(9, "trigger");
    EXPECT_NEAR(blamed(line, MissPart::Range).up, -9.81 * 2000 * (2000 - 700) / (2 * 840 * 840), 0.05);
    EXPECT_THAT(line.shot().summary, HasSubstr("the laser read 700 m off wall, 8.0 s earlier"));
}

TEST(Miss, ByNoHoldOverInManualMode)
{
    EXPECT_NEAR(blamed(onTheMiddle(2000).chooses(0, "mode", "manual").does(1, "trigger"), MissPart::Range).up,
        -9.81 * 1.25 * 1.25 / 2, 0.05);
}

TEST(Miss, ByLead)
{
    FiringLine line = onTheMiddle(1000);
    line.pose(2, "target", {-15, 1000, 0}).pose(6, "target", {45, 1000, 0});
    EXPECT_NEAR(blamed(line.does(3, "trigger"), MissPart::Lead).right, -15 * 0.625, 0.05);
}

TEST(Miss, ByGunLag)
{
    FiringLine line = onTheMiddle(1000);
    line.pose(0, "observer", {}, R"("turret":-0.8)");
    EXPECT_NEAR(
        blamed(line.does(0, "trigger"), MissPart::GunLag).right, -1000 * std::tan(0.8 * std::numbers::pi / 180), 0.05);
}

TEST(Miss, ByParallax)
{
    FiringLine line = onTheMiddle(400);
    line.wall(41).record("remove", R"("t":2,"id":"wall")");
    EXPECT_NEAR(
        blamed(line.does(1, "lase").does(3, "trigger"), MissPart::Parallax).right, 0.95 * (400 / 40.0 - 1), 0.05);
}

TEST(Miss, ByAimShift)
{
    EXPECT_NEAR(
        blamed(FiringLine().aims(0, 0).does(0, "mark").nudges(1, 40).does(2, "trigger"), MissPart::AimShift).right,
        40 * 0.2, 0.05);
}

TEST(Miss, ByDispersion)
{
    FiringLine line = onTheMiddle(1000);
    line.set("ballistics.dispersion=20");
    blamed(line.does(1, "trigger"), MissPart::Dispersion);
}

TEST(Miss, ByTheTargetsManoeuvre)
{
    FiringLine line;
    line.pose(5, "target", {50, 1000, 0});
    EXPECT_NEAR(blamed(line.aims(0, 0).does(0, "mark").does(5, "trigger"), MissPart::Manoeuvre).right, 6.25, 0.05);
}

TEST(Miss, IsNotOneWhenSomethingElseStoppedAGoodShell)
{
    FiringLine line = onTheMiddle(1000);
    line.wall(500);
    EXPECT_EQ(line.does(1, "trigger").shot().summary,
        "observer was on target for target at 1001 m, but the shell struck wall at 499 m.");
}

TEST(RecordedShell, IsFlownAndSetBesideTheIdealSolution)
{
    FiringLine line(800);
    line.crossing(800, 10).record(
        "fire", R"("t":0.1,"id":"observer","origin":[1,0,2],"velocity":[0,800,3],"gravity":6)");
    const ShotReport report = line.shot();
    EXPECT_NEAR(report.miss->whole.right, -10, 0.05);
    EXPECT_NEAR(report.miss->whole.up, 2 - 1.777, 0.01);
    const Execution execution = line.run();
    const IdealLay lay = *idealLayOf(execution, execution.snapshotAt(3), 0, 1);
    EXPECT_NEAR(lay.ideal.bearing, std::atan(11 / 800.5) * 180 / std::numbers::pi, 0.002);
    EXPECT_THAT(
        lay.summary, HasSubstr("Its gun pointed 0.79° left (11 m at the target); its elevation is not recorded."));
}

TEST(ImpactClaims, AreAudited)
{
    const auto statusOf = [](FiringLine line, const Fields& claim) {
        line.set("ballistics.dispersion=0.3").record("claim", R"("means":"impact","observer":"observer",)" + claim);
        return std::string(nameOf(audit(line.run()).claims.at(0).status));
    };
    const FiringLine fired = onTheMiddle(1000).does(1, "trigger");
    EXPECT_EQ(statusOf(fired, R"("t":1.63,"pos":[0,998.3,1.8])"), "agrees");
    EXPECT_EQ(statusOf(fired, R"("t":2.1,"pos":[0,998.3,1.8])"), "timing");
    EXPECT_EQ(statusOf(fired, R"("t":1.63,"pos":[0,950,2])"), "disagrees"); // On its path, but in thin air.
    EXPECT_EQ(statusOf(fired, R"("t":1.63,"pos":[30,998.3,0])"), "disagrees");
    EXPECT_EQ(statusOf(fired, R"("t":9,"pos":[0,998.3,1.8])"), "disagrees");
    EXPECT_EQ(statusOf(FiringLine(), R"("t":1.63,"pos":[0,998.3,1.8])"), "unknown");
    // A level shell comes down at 1009 m, and 0.3 mrad moves that by some 80 m.
    EXPECT_EQ(
        statusOf(FiringLine(-99).chooses(0, "mode", "manual").does(1, "trigger"), R"("t":1.63,"pos":[0.9,1009,0])"),
        "borderline");
}

TEST(GunneryScenario, CoversItsDrillsAndChangesUnderFcsNext)
{
    const auto rules = std::make_shared<Rules>(loadRules(std::string(kDefaultRules)));
    const Execution a(MatchContext(std::make_shared<Match>(generate({5, ScenarioKind::Gunnery}, *rules)), rules));
    std::string all;
    for (const Shot& shot : a.timeline().shots())
        all += reportOn(shot, a).summary;
    EXPECT_THAT(all, AllOf(HasSubstr("mostly by range error"), HasSubstr("after an override")));
    EXPECT_EQ(audit(a).agreement(), 1);

    std::vector<std::string> changed;
    for (const Difference& difference :
        compare(a, Execution(contextUnder(a.context(), loadRules("fcs-next")))).differences)
        changed.push_back(differenceWords(difference, a.context()));
    EXPECT_THAT(changed, testing::Contains("Only under A, Anvil-3 hits Anvil-6: fcs.tracking_breaks"));
    EXPECT_THAT(differencesOf(a, a), IsEmpty());
}

} // namespace
} // namespace sightline
