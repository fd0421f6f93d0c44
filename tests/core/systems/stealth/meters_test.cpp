#include "core/data/import/source.h"
#include "core/data/rules/rule_file.h"
#include "core/systems/stealth/meter_report.h"
#include "core/tools/audit/audit.h"
#include "core/tools/compare/comparison.h"
#include "core/tools/compare/measures.h"
#include "core/tools/encounters/encounters.h"
#include "core/tools/explain/flips.h"
#include "core/tools/generate/generator.h"
#include "core/tools/overlays/survey.h"
#include "tests/support/scenario.h"

namespace sightline {
namespace {

MeterReport meterReportAt(const Scenario& scenario, double t)
{
    const Execution execution = scenario.run();
    return meterReportOf(
        Pairing::of(execution.context(), execution.snapshotAt(execution.match().clock().ticks(t)), 0, 1), execution);
}

/// A guard that sees 400 m. At 220 m nearness is (400 − 220) ÷ 360 = 0.5, so in full light it gains 50 a second.
Scenario watched(double y = 220)
{
    return Scenario().observer(R"("mind":"guard")").targetAt(y).oneRay();
}

Meter meterOf(const Scenario& scenario, double t)
{
    const Execution execution = scenario.run();
    return execution.timeline().meterAt(0, 1, execution.match().clock().ticks(t));
}

std::vector<std::string> alertsOf(const Execution& execution, UnitIndex guard = 0)
{
    std::vector<std::string> lines;
    for (const Event& event : execution.timeline().events()) {
        if (event.kind == EventKind::Alert && event.other == guard)
            lines.push_back(fmt::format("{}@{}", event.detail, event.tick));
    }
    return lines;
}

Execution stagedGuards(const std::string& name)
{
    Source source;
    source.file = projectFile("replays/" + name);
    const auto [match, rules] = load(source);
    return Execution(MatchContext(match, rules));
}

TEST(Gain, IsTheProductOfItsFactors)
{
    EXPECT_NEAR(meterOf(watched(), 0).gain, 50, 1e-9);
    EXPECT_NEAR(meterOf(watched(40), 0).gain, 100, 1e-9);
    EXPECT_EQ(meterOf(watched(400), 0).gain, 0);
    EXPECT_NEAR(meterOf(watched().match(R"("ambientLight":0.4)").observer(R"("alertness":1.5)").bush(100), 0).gain,
        50 * 0.4 * 1.5 * 0.7, 1e-9);
    EXPECT_EQ(meterOf(watched(40).observer(R"("alertness":3)"), 0).gain, 100);
    Scenario half = watched().target(R"("checkPoints":[[-5,0,2],[5,0,2]])");
    EXPECT_NEAR(meterOf(half.wall(200, R"("center":[20,200,5])"), 0).gain, 25, 1e-9);
}

TEST(Gain, NeedsLightAndTheConeOfTheBody)
{
    EXPECT_GT(meterOf(watched().match(R"("ambientLight":0.1)"), 0).gain, 0);
    EXPECT_EQ(meterOf(watched().match(R"("ambientLight":0.099)"), 0).gain, 0);
    EXPECT_GT(meterOf(watched().pose(0, "observer", {}, R"("yaw":60,"turret":120)"), 0).gain, 0);
    EXPECT_EQ(meterOf(watched(5).pose(0, "observer", {}, R"("yaw":60.1,"turret":-60)"), 0).gain, 0);
}

TEST(Light, ComesFromLampsThatAreOnAndUnshadowed)
{
    const auto lit = [](const Fields& more) {
        Scenario scenario = watched().match(R"("ambientLight":0.05)");
        return scenario.record("lamp", R"("id":"lamp","pos":[0,230,2],"radius":40,"intensity":0.8)" + more);
    };
    const auto lightOf
        = [](const Scenario& scenario, double t = 0) { return meterReportAt(scenario, t).glimpse->light; };
    EXPECT_NEAR(lightOf(lit("")), 0.05 + 0.8 * 0.75, 1e-12);
    EXPECT_NEAR(lightOf(lit("").bush(225, 2).record("smoke", R"("t":0,"center":[0,225,2],"radius":2,"duration":9)")),
        0.65, 1e-12);
    EXPECT_EQ(lightOf(lit("").wall(225)), 0.05);
    EXPECT_NEAR(lightOf(lit(R"(,"direction":[1,-2,0],"cone":60)")), 0.65, 1e-12); // 26.6° off its axis.
    EXPECT_EQ(lightOf(lit(R"(,"direction":[1,-2,0],"cone":50)")), 0.05);
    EXPECT_EQ(lightOf(lit("").record("switch", R"("t":2,"id":"lamp","on":false)"), 2), 0.05);
    EXPECT_EQ(lightOf(lit("").record("remove", R"("t":2,"id":"lamp")"), 2), 0.05);
    EXPECT_EQ(lightOf(lit("").targetAt(220, R"("light":0.3)")), 0.3);
    EXPECT_THAT(refusalOf([&] { lit(R"(,"radius":0)").run(); }), HasSubstr("\"radius\" of 0"));
    EXPECT_THAT(refusalOf([] { Scenario().record("lamp", R"("id":"l","pos":[0,0,0])").run(); }), HasSubstr("radius"));
}

TEST(Meter, RisesThroughEachStateAndFallsAfterItsWait)
{
    // 5/3 of a point on each tick from 0. The last gain is on tick 89, the wait is 4.5 s, and then each tick costs 2/3.
    Scenario scenario = watched().wall(100, R"("t":3)");
    EXPECT_THAT(
        alertsOf(scenario.run()), ElementsAre("look@24", "investigate@42", "combat@59", "investigate@269", "idle@314"));
    EXPECT_EQ(meterOf(scenario, 224 / 30.0).value, 100);
    EXPECT_EQ(meterOf(scenario.pose(3, "target", {0, 220, 0}).pose(5, "target", {9, 220, 0}), 6).lastKnown,
        (Vec3{0, 220, 0}));

    const MeterReport rising = meterReportAt(scenario, 29 / 30.0);
    EXPECT_EQ(rising.next->first, Alert::Investigate);
    EXPECT_NEAR(rising.next->second, 0.4, 1e-9);
    const MeterReport falling = meterReportAt(scenario, 254 / 30.0);
    EXPECT_THAT(falling.sources,
        ElementsAre(testing::Pair("ambient light", testing::DoubleNear(100, 1e-6)),
            testing::Pair("lost again", testing::DoubleNear(-20, 1e-6))));
    EXPECT_NEAR(falling.next->second, 0.5, 1e-9);
}

TEST(Meter, SkipsLookingAt80PointsASecondAndCanBeHeld)
{
    EXPECT_THAT(alertsOf(watched(112).run()), ElementsAre("investigate@15", "combat@37"));
    EXPECT_THAT(alertsOf(watched(113).run()), testing::Contains("look@15"));
    const Scenario held = watched(112).set("stealth.min_stretch=2");
    EXPECT_THAT(alertsOf(held.run()), ElementsAre("investigate@15", "combat@75"));
    EXPECT_EQ(meterOf(held, 2).value, 99);
}

TEST(Bark, ReachesAlliedGuardsWithin30MetresOnce)
{
    Scenario scenario = watched();
    for (const auto& [id, x, mind] :
        {std::tuple("near", 30.0, "guard"), std::tuple("far", 30.1, "guard"), std::tuple("deaf", 5.0, "")})
        scenario.record("unit", fmt::format(R"("id":"{}","team":"blue","viewRange":400,"mind":"{}")", id, mind))
            .pose(0, id, {x, 0, 0}, R"("yaw":180)");
    const Execution execution = scenario.run();
    const Meter told = execution.timeline().meterAt(2, 1, 89);
    EXPECT_EQ(told.value, 71);
    EXPECT_EQ(told.lastKnown, (Vec3{0, 220, 0}));
    EXPECT_THAT(alertsOf(execution, 2), ElementsAre("investigate@89", "idle@226"));
    EXPECT_THAT(alertsOf(execution, 3), IsEmpty());
    EXPECT_THAT(alertsOf(execution, 4), IsEmpty());
}

TEST(Countersniper, CountsShotsFromOnePosition)
{
    const auto sniped
        = [](double y) { return Scenario().observer(R"("mind":"countersniper")").targetAt(y).wall(100).fires({1}); };
    EXPECT_EQ(meterOf(sniped(220), 0.9).state, Alert::Idle);
    EXPECT_NEAR(meterOf(sniped(220), 1).gain, 7.5, 1e-9);
    EXPECT_NEAR(meterOf(sniped(220).fires({2, 3}), 3).gain, 15, 1e-9);
    EXPECT_EQ(meterOf(sniped(801), 2).state, Alert::Idle);
    Scenario perched = sniped(800).target(R"("equipment":["suppressor"])");
    EXPECT_NEAR(meterOf(perched.record("zone", R"("id":"tower","center":[0,800,2],"size":[4,4,4],"perch":3)"), 1).gain,
        7.5, 1e-9);
    // A sixth of a point on each tick from 30; then 10 m/s from 25 s, which passes 25 m just after 27.5 s.
    EXPECT_THAT(alertsOf(sniped(600).pose(25, "target", {0, 600, 0}).pose(30, "target", {50, 600, 0}).run()),
        ElementsAre("cover@30", "random-fire@270", "near-fire@450", "accurate-fire@629", "idle@826"));
}

TEST(Encounters, TheArticlesTwoScenarios)
{
    const Execution far = stagedGuards("far-guard.slr");
    const std::vector<Encounter> afar = encountersOf(far);
    EXPECT_THAT(
        encounterWords(afar.at(0), far.context()), HasSubstr("look → investigate → combat → investigate → idle"));
    EXPECT_THAT(afar[0].flags, IsEmpty());
    EXPECT_EQ(afar.at(1).toldBy, 0);
    EXPECT_THAT(encountersOf(stagedGuards("near-guard.slr")).at(0).flags,
        ElementsAre(Unfairness::TooShort, Unfairness::SkippedState));
}

TEST(Encounters, AShotBeforeTheReactionHasEndedIsFlagged)
{
    const auto firing = [](Tick tick) {
        return encountersOf(watched().record("fire", fmt::format(R"("t":{},"id":"observer")", tick / 30.0)).run())
            .at(0);
    };
    EXPECT_THAT(firing(59 + 22).flags, ElementsAre(Unfairness::EarlyShot));
    EXPECT_THAT(firing(59 + 23).flags, IsEmpty());
    EXPECT_EQ(firing(90).stretch(), 35);
}

TEST(AlertClaims, AreAudited)
{
    const auto statusOf = [](Scenario scenario, const Fields& claim) {
        return std::string(nameOf(
            audit(scenario.record("claim", R"("means":"alert","observer":"observer","target":"target",)" + claim).run())
                .claims.at(0)
                .status));
    };
    EXPECT_EQ(statusOf(watched(), R"("t":0.8,"state":"look")"), "agrees");
    EXPECT_EQ(statusOf(watched(), R"("t":1.5,"state":"Combat")"), "timing");
    EXPECT_EQ(statusOf(watched().wall(100), R"("t":2,"state":"combat")"), "disagrees");
    EXPECT_EQ(statusOf(Scenario(), R"("t":2,"state":"combat")"), "unknown");
}

TEST(Stealth, JoinsComparisonsAndMeasures)
{
    const Execution a = watched().run();
    const Execution b(
        contextUnder(a.context(), withValue(withValue(a.rules(), "stealth.min_stretch", "3"), "sniper.gain", "9")));
    const Comparison comparison = compare(a, b);
    ASSERT_EQ(comparison.differences.size(), 2);
    EXPECT_EQ(comparison.differences[0].subject.aspect, Aspect::Visibility);
    EXPECT_EQ(differenceWords(comparison.differences[1], a.context()),
        "Only under A, observer has reached combat over target for 1.8 s: stealth.min_stretch");
    EXPECT_EQ(comparison.rules.back().ran, 0);
    EXPECT_EQ(measure(b).at({Grouping::All, "all"})[Metric::StretchedSecond].thousandths, 3000);
}

TEST(HeatMap, GivesTheTimeThatStandingThereTakes)
{
    const Execution execution = watched().run();
    const Survey survey = surveyOf({SurveyKind::Detection, Bounds{{}, {}}.padded(500), 0, 1}, execution.context(),
        execution.systems(), execution.snapshotAt(0));
    const auto shadeAt = [&](double y) {
        const auto index = [&](double metres) { return static_cast<std::size_t>(metres / survey.side); };
        return survey.shades[survey.spots.at(index(y - survey.origin.y) * survey.columns + index(-survey.origin.x))]
            .meaning;
    };
    EXPECT_EQ(shadeAt(50), "under 1.5 s");
    EXPECT_EQ(shadeAt(220), "under 3 s");
    EXPECT_EQ(shadeAt(355), "under 12 s");
    EXPECT_EQ(shadeAt(-50), "never");
}

TEST(StealthScenarios, ReachEveryStateAndReplayExactly)
{
    const auto rules = std::make_shared<Rules>(loadRules(std::string(kDefaultRules)));
    std::set<Alert> reached;
    for (const ScenarioKind scenario : {ScenarioKind::NightRaid, ScenarioKind::Sniper}) {
        const Execution execution(
            MatchContext(std::make_shared<Match>(matchFromReplay(replayOf(generate({4, scenario}, *rules)))), rules));
        const Audit findings = audit(execution);
        EXPECT_EQ(findings.count(ClaimStatus::Agrees), findings.claims.size());
        for (const Encounter& encounter : encountersOf(execution)) {
            EXPECT_THAT(encounter.earlyShots, IsEmpty());
            for (const auto& [tick, state] : encounter.states) {
                reached.insert(state);
                EXPECT_EQ(execution.stateAt(tick).meters.meter(encounter.guard, encounter.target).state, state);
            }
        }
    }
    EXPECT_EQ(reached.size(), kCountOf<Alert>);
}

TEST(Meter, HasFlipsAndASandbox)
{
    // In the dark, one lamp lights the target, which stands 20 m from a guard who sees 40 m.
    const Execution execution = Scenario{}
                                    .match(R"("ambientLight":0)")
                                    .observer(R"("mind":"guard","viewRange":40)")
                                    .targetAt(20)
                                    .record("lamp", R"("id":"porch","pos":[0,25,4],"radius":100)")
                                    .run();
    const Explanation explanation = explain(execution, {0, 0, 1});
    EXPECT_THAT(flipsOf(explanation, execution.context(), *explanation.systems.back()).lines(),
        testing::IsSupersetOf({"porch gone", "target 20 m further away"}));

    Snapshot behind = execution.snapshotAt(0);
    behind.unitStates[1].pose.position.y = -20;
    EXPECT_THAT(
        explainAltered(execution, {0, 0, 1}, execution.context(), execution.systems(), behind).headline.sentence,
        AllOf(HasSubstr("gains nothing"), HasSubstr("outside the cone")));
}

} // namespace
} // namespace sightline
