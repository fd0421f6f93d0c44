#include "core/data/import/source.h"
#include "core/tools/audit/audit.h"
#include "core/tools/evidence/slice.h"
#include "core/tools/explain/exposure.h"
#include "core/tools/overlays/survey.h"
#include "tests/support/files.h"
#include "tests/support/scenario.h"

namespace sightline {
namespace {

/// Level ground with one ridge from west to east, on which the observer stands at the centre of its cell.
std::string ridgeFields(double cell, double west, double south, int rows, double peakY, double peak)
{
    std::vector<std::string> lines;
    for (int row = 0; row < rows; ++row)
        lines.push_back(fmt::format("[{}]", fmt::join(std::vector(35, south + row * cell == peakY ? peak : 0), ",")));
    return fmt::format(
        R"("id":"ground","origin":[{},{}],"cell":{},"heights":[{}])", west, south, cell, fmt::join(lines, ","));
}

/// Cells of 8 m, and a radius of 8. The eye at 4 m snaps to 6 m. The ridge makes cells 4 and 5 a quarter of its height.
Scenario springField(double peak, const Fields& match = {}, const Fields& observer = {})
{
    Scenario field;
    field.rules("spring").withoutGround().match(R"("vars":{"sightCell":8,"radarCell":8})" + match);
    field.observer(R"("viewRange":68.75,"vars":{"eyeHeight":4})" + observer).targetAt(64);
    return field.record("terrain", ridgeFields(4, -68, -4, 33, 36, peak));
}

/// The eye is at 10 m, and so is the raised corner of the target's tile: a ridge over 10 m hides it.
Scenario warzoneField(double peak)
{
    Scenario field;
    field.rules("warzone").withoutGround().match(R"("tickRate":10)").observer(R"("viewRange":128)").targetAt(96);
    return field.record("terrain", ridgeFields(16, -136, -8, 13, 40, peak));
}

TEST(Spring, NamesTheCellThatHidesAndSaysWhereAnExactRayDiffers)
{
    const Json hidden = springField(24).jsonAt(1);
    EXPECT_EQ(hidden["reason"], "blocked");
    EXPECT_EQ(hidden["spring"]["eye"], 6);
    EXPECT_EQ(hidden["spring"]["targetCell"], Json({8, 7}));
    EXPECT_EQ(hidden["spring"]["blockedBy"]["cell"], Json({8, 11}));
    EXPECT_THAT(hidden["summary"].get<std::string>(), AllOf(HasSubstr("6.0 m high"), Not(HasSubstr("exact"))));

    // A true ray passes the 4 m ridge at a height of 2.1 m.
    const Json seen = springField(4).jsonAt(1);
    EXPECT_EQ(seen["spotted"], true);
    EXPECT_EQ(seen["spring"]["exactRaySees"], false);
    EXPECT_THAT(seen["summary"].get<std::string>(), HasSubstr("An exact ray would have decided otherwise"));
    EXPECT_THAT(seen["flips"].dump(), AllOf(HasSubstr("target.cloaked=true"), HasSubstr("further away")));
}

// 8² + 2² − 8 is within 8², and 8² + 3² − 8 is not.
TEST(Spring, ItsDiscIsWiderThanACircle)
{
    EXPECT_EQ(springField(0).pose(1, "target", {16, 64, 0}).jsonAt(2)["reason"], "seen");
    EXPECT_EQ(springField(0).pose(1, "target", {24, 64, 0}).jsonAt(2)["reason"], "too-far");
}

TEST(Spring, LooksATickAheadByTheEnginesOwnVelocity)
{
    const auto at = [](const Fields& pose) {
        return springField(0).targetAt(68.1).pose(1, "target", {0, 68.1, 0}, pose).jsonAt(1);
    };
    EXPECT_EQ(at({})["spotted"], false);
    EXPECT_EQ(at(R"("velocity":[0,-6,0])")["spring"]["ahead"], true);
    const Match match = matchFromLog(springField(0).targetAt(68.1, R"("velocity":[1.5,-6,0])").log());
    EXPECT_EQ(matchFromLog(logOf(matchFromReplay(replayOf(match)))).tracks[1].velocityAt(0), Vec3(1.5, -6, 0));
}

TEST(Spring, LightLagsATickAndOutlivesItsUnit)
{
    EXPECT_THAT(springField(0).record("set", R"("t":1,"id":"observer","vars":{"viewRange":10})").story(),
        testing::IsSupersetOf({"spotted@1", "hidden@31"}));
    Scenario death = springField(0).record("destroyed", R"("t":1,"id":"observer")");
    EXPECT_THAT(death.story(), testing::Contains("hidden@77"));
    EXPECT_THAT(death.explainAt(2).summary, AllOf(HasSubstr("Spotted"), HasSubstr("destroyed at 0:01")));
    EXPECT_EQ(death.explainAt(3).reason, "destroyed");
}

TEST(Spring, AStandingUnitSeesACraterTwoSecondsLate)
{
    Scenario field = springField(24).record("remove", R"("t":5,"id":"ground")");
    field.record("terrain", R"("t":5,)" + ridgeFields(4, -68, -4, 33, 36, 0));
    EXPECT_THAT(field.story(), testing::Contains("spotted@211"));
    EXPECT_EQ(field.rules("rts-grid").jsonAt(4.9)["spotted"], false);
    EXPECT_EQ(field.jsonAt(5)["spotted"], true);
    EXPECT_EQ(sliceOf(matchFromLog(field.log()), 200, 300).inputEvents.size(), 1);
}

TEST(Spring, RadarFindsTheCloakedButNotTheStealthyOrTheJammed)
{
    const auto stateWith = [](const std::string& vars) {
        return springField(0, {}, R"(,"radarRange":100)")
            .target(R"("vars":{"cloaked":true)" + vars + "}")
            .jsonAt(1)["spring"]["state"];
    };
    EXPECT_EQ(stateWith(""), "contact");
    EXPECT_EQ(stateWith(R"(,"stealth":true)"), "hidden");
    EXPECT_EQ(stateWith(R"(,"jamRange":20)"), "hidden");
    EXPECT_EQ(stateWith(R"(,"stealth":null)"), "unknown");
}

TEST(Spring, ASubmergedUnitIsSightedOnlyWithSonar)
{
    const auto seenWith = [](const Fields& sonar) {
        Scenario sea;
        sea.rules("spring").withoutGround().observer(sonar).target(R"("class":"ship","dims":{"height":2})");
        sea.record("terrain", R"("origin":[-64,-64],"cell":256,"heights":[[-9,-9],[-9,-9]],"water":0)");
        return sea.targetAt(60, R"("pos":[0,60,-5])").explainAt(1).spotted;
    };
    EXPECT_EQ(seenWith(R"("class":"ship","sonarRange":40)"), false);
    EXPECT_EQ(seenWith(R"("class":"ship","sonarRange":70)"), true);
}

TEST(Spring, FogEqualsItsVerdicts)
{
    const Execution execution = springField(24).run();
    SurveyRequest request;
    request.kind = SurveyKind::Fog;
    request.team = 0;
    request.area = {{-4, -4, 0}, {4, 76, 0}};
    const Survey fog = surveyOf(request, execution.context(), execution.systems(), execution.snapshotAt(30), {});
    EXPECT_THAT(fog.spots, ElementsAre(2, 2, 2, 2, 2, 2, 0, 0, 0, 0));
}

TEST(Spring, AClaimFromAnUncheckedVersionIsNeverRefuted)
{
    const auto findingWith = [](const Fields& match) {
        Scenario field = springField(24, match);
        field.record("claim", R"("t":1,"means":"team","team":"blue","target":"target","spotted":true)");
        return audit(field.run(), {}, Causes::Skip).claims.at(0);
    };
    EXPECT_EQ(findingWith(R"(,"engineVersion":"106.0")").status, ClaimStatus::Disagrees);
    for (const char* match : {R"(,"engineVersion":"105.1.1")", R"(,"name":"Spring 105.1.1, a duel")"}) {
        EXPECT_EQ(findingWith(match).status, ClaimStatus::Unknown);
        EXPECT_THAT(findingWith(match).summary, AllOf(HasSubstr("105.1.1"), HasSubstr("106.0")));
    }
}

TEST(Spring, RefusesRulesThatLackItsVariables)
{
    EXPECT_THAT(refusalOf([] { Scenario{}.set("sight.model=spring").run(); }), HasSubstr("--rules spring"));
}

TEST(Warzone, ACornerMustRiseAboveTheLineToHideATile)
{
    EXPECT_EQ(warzoneField(10).jsonAt(1)["spotted"], true);
    const Json hidden = warzoneField(10.25).jsonAt(1);
    EXPECT_EQ(hidden["reason"], "blocked");
    EXPECT_EQ(hidden["warzone"]["blockedBy"]["cell"], Json({8, 9}));
}

TEST(Warzone, OneUnitMayLightTheTileAndAnotherBeInRange)
{
    // The mate is 20 m from the target, with a range of 15 m, and 11 m from the corner of their tile.
    Scenario field = warzoneField(30).targetAt(89, R"("pos":[-7,89,0])");
    field.record("unit", R"("id":"mate","team":"blue","viewRange":15)").pose(0, "mate", {7, 103, 0});
    EXPECT_EQ(field.jsonAt(1)["warzone"]["litBy"], "mate");
    EXPECT_EQ(field.jsonAt(1)["spotted"], true);
    EXPECT_EQ(explain(field.run(), {10, 2, 1}).spotted, false);
}

// 255 falls by 5 a tick, and so does a blip's 127.
TEST(Warzone, ALostTargetFadesButAStructureDoesNot)
{
    const auto storyWith = [](const Fields& target) {
        return warzoneField(0).target(target).pose(2.9, "target", {0, 96, 0}).pose(3, "target", {0, 130, 0}).story();
    };
    EXPECT_THAT(storyWith({}), testing::IsSupersetOf({"lingering@30", "hidden@80"}));
    EXPECT_THAT(storyWith(R"("viewRange":100,"vars":{"jammer":true})"), testing::Contains("hidden@55"));
    EXPECT_THAT(storyWith(R"("vars":{"structure":true})"), Not(testing::Contains(HasSubstr("hidden"))));
}

TEST(RealEngines, AgreeWithTheirOwnClaims)
{
    SKIP_WITHOUT_REAL_FILES();
    for (const auto& [name, claims, least] :
        {std::tuple("warzone", 423, 423), {"spring", 369, 369}, {"spring-radar", 383, 381}}) {
        Source source;
        source.file = realFile(fmt::format("engines/{}.jsonl", name));
        const Audit found = audit(Execution(inspected(load(source))), {}, Causes::Skip);
        EXPECT_EQ(found.claims.size(), claims) << name;
        EXPECT_GE(found.count(ClaimStatus::Agrees) + found.count(ClaimStatus::Timing), least) << name;
        EXPECT_LE(found.unclaimed.size(), claims - least) << name;
    }
}

} // namespace
} // namespace sightline
