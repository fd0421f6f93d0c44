#include "core/data/import/source.h"
#include "core/data/rules/rule_file.h"
#include "core/tools/generate/generator.h"
#include "core/tools/validate/steps.h"
#include "core/tools/validate/validate.h"
#include "tests/support/context.h"
#include "tests/support/scenario.h"

#include <fmt/ranges.h>

namespace sightline {
namespace {

struct Recorded {
    double t = 0;
    std::string id;
    Vec3 position;
    double yaw = 0;
};

/// Three tanks drive circles on lopsided hills. A test plants its mistake in the poses or in the map.
struct Integration {
    std::function<void(Recorded&)> pose = [](Recorded&) { };
    std::function<double(double, double)> mapHeight = hills;
    std::string more = {};
    double end = 60;

    static double hills(double x, double y) { return 0.04 * x + 9 * std::sin(y / 47) + 4 * std::sin((x + y) / 61); }

    std::string log() const
    {
        std::vector<std::string> rows;
        for (int row = 0; row <= 60; ++row) {
            std::vector<double> heights;
            for (int column = 0; column <= 60; ++column)
                heights.push_back(mapHeight(column * 10, row * 10));
            rows.push_back(fmt::format("[{}]", fmt::join(heights, ",")));
        }
        std::string text
            = fmt::format(R"({{"type":"terrain","origin":[0,0],"cell":10,"heights":[{}]}})", fmt::join(rows, ","));
        for (int unit = 0; unit < 3; ++unit) {
            text += fmt::format("\n{{\"type\":\"unit\",\"id\":\"u{}\",\"team\":\"t{}\"}}", unit, unit % 2);
            for (int half = 0; half <= 120; ++half) {
                const double round = 3.0 * half + 100 * unit;
                const Vec3 place = Vec3{150.0 + 140 * unit, 160.0 + 90 * unit, 0} + directionOf(round) * 80;
                Recorded line{half / 2.0, fmt::format("u{}", unit), {place.x, place.y, hills(place.x, place.y)},
                    compassAngle(round + 90)};
                pose(line);
                if (!line.id.empty())
                    text += fmt::format("\n{{\"type\":\"pose\",\"t\":{},\"id\":\"{}\",\"pos\":[{},{},{}],\"yaw\":{}}}",
                        line.t, line.id, line.position.x, line.position.y, line.position.z, line.yaw);
            }
        }
        return fmt::format("{}\n{}\n{{\"type\":\"end\",\"t\":{}}}", text, more, end);
    }
};

std::vector<std::string> findingsIn(const Match& match)
{
    std::vector<std::string> lines;
    const MatchContext context
        = inspected({std::make_shared<Match>(match), std::make_shared<Rules>(rulesOf({}, match.info))});
    for (const Doubt& doubt : context.doubts().all())
        lines.push_back(doubt.kind + ": " + doubt.message());
    return lines;
}

std::vector<std::string> findingsIn(const Integration& integration)
{
    return findingsIn(matchFromLog(integration.log()));
}

auto only(const std::string& kind, const std::string& cure)
{
    return ElementsAre(AllOf(testing::StartsWith(kind + ": "), HasSubstr(cure)));
}

TEST(Validate, FindsNothingInCleanFiles)
{
    EXPECT_THAT(findingsIn(Integration{}), IsEmpty());
    for (const Path& file : recordingsIn(projectFile("replays"))) {
        Source source;
        source.file = file;
        EXPECT_THAT(findingsIn(*load(source).match), IsEmpty()) << file;
    }
    for (const ScenarioKind scenario : {ScenarioKind::Town, ScenarioKind::Wasteland, ScenarioKind::NightRaid})
        EXPECT_THAT(findingsIn(generate({2, scenario, {}, 60}, loadRules("armored-0.21"))), IsEmpty())
            << nameOf(scenario);
}

TEST(Validate, FindsNothingInRealFiles)
{
    SKIP_WITHOUT_REAL_FILES();
    for (const char* folder : {"wot", "blitz", "acmi"}) {
        for (const Path& file : recordingsIn(realFile(folder))) {
            Source source;
            source.file = file;
            if (file.filename().string().starts_with("desert"))
                source.maps = {realFile("wot/28_desert.map.jsonl")};
            if (file.filename().string().starts_with("korea"))
                source.maps = {realFile("wot/73_asia_korea.map.jsonl")};
            // The sortie names no shooter and no death.
            EXPECT_THAT(findingsIn(*load(source).match),
                AllOf(testing::SizeIs(file.filename() == "sortie.zip.acmi" ? 2 : 0),
                    testing::Each(HasSubstr("are assumed"))))
                << file;
        }
    }
}

TEST(Validate, NamesAWrongUpAxisOrScale)
{
    EXPECT_THAT(
        findingsIn({[](Recorded& pose) { std::swap(pose.position.y, pose.position.z); }}), only("up-axis", "\"axes\""));
    EXPECT_THAT(findingsIn({[](Recorded& pose) { pose.position = pose.position * 100; }}),
        only("centimetres", "divide by 100"));
}

TEST(Validate, NamesTheWayThatYawIsMisread)
{
    EXPECT_THAT(findingsIn({[](Recorded& pose) { pose.yaw *= kRadiansPerDegree; }}), only("radians", "180/π"));
    EXPECT_THAT(findingsIn({[](Recorded& pose) { pose.yaw = 90 - pose.yaw; }}), only("yaw", "write 90 − yaw"));
    EXPECT_THAT(findingsIn({[](Recorded& pose) { pose.yaw += pose.id == "u1" ? 90 : 0; }}), only("sliding", "\"u1\""));
}

TEST(Validate, NamesAMirroredOrShiftedMap)
{
    EXPECT_THAT(findingsIn({.mapHeight = [](double x, double y) { return Integration::hills(x, 600 - y); }}),
        only("mirrored", "north to south"));
    EXPECT_THAT(findingsIn({.mapHeight = [](double x, double y) { return Integration::hills(600 - x, y); }}),
        only("mirrored", "east to west"));
    EXPECT_THAT(findingsIn({[](Recorded& pose) { pose.position = pose.position - Vec3{300, 300, 0}; }}),
        only("origin", "--origin"));
}

TEST(Validate, NamesTheTurnThatMakesAMapFit)
{
    // Turned clockwise, the ground's north edge lies along the map's east.
    EXPECT_THAT(findingsIn({.mapHeight = [](double x, double y) { return Integration::hills(600 - y, x); }}),
        only("turned", "--turn 270"));
    EXPECT_THAT(findingsIn({.mapHeight = [](double x, double y) { return Integration::hills(600 - x, 600 - y); }}),
        only("turned", "--turn 180"));
}

TEST(Validate, NamesUnitsOffTheGround)
{
    EXPECT_THAT(findingsIn({[](Recorded& pose) { pose.position.z -= 12; }}), only("under-ground", "m under"));
    EXPECT_THAT(findingsIn({[](Recorded& pose) { pose.position.z += 1.4; }}), only("above-ground", "not its centre"));
    EXPECT_THAT(
        findingsIn({[](Recorded& pose) { pose.position.x += pose.id == "u2" ? 900 : 0; }}), only("off-map", "\"u2\""));
}

TEST(Validate, NamesTeleportsGapsAndReusedIds)
{
    const auto jump = [](Recorded& pose) {
        pose.position.x += pose.id == "u0" && pose.t >= 30 ? 250 : 0;
        pose.position.z = Integration::hills(pose.position.x, pose.position.y);
    };
    EXPECT_THAT(findingsIn({jump}), only("teleport", "at 0:30"));
    EXPECT_THAT(
        findingsIn({.pose = jump, .more = R"({"type":"destroyed","t":29,"id":"u0"})"}), only("reused-id", "a new id"));

    const auto hole = [](Recorded& pose) { pose.id = pose.id == "u1" && pose.t > 20 && pose.t < 30 ? "" : pose.id; };
    EXPECT_THAT(findingsIn({hole}), only("gap", "from 0:20"));
    EXPECT_THAT(findingsIn({.pose = hole, .more = R"({"type":"absent","t":20.5,"id":"u1"})"}), IsEmpty());
    EXPECT_THAT(findingsIn({.more = R"({"type":"gap","t":10,"until":12})"}), only("gap", "lost 2.0 s"));

    const auto twins = [](Recorded& pose) {
        pose.t += pose.id == "u2" ? 0.25 : 0;
        pose.id = pose.id == "u2" ? "u0" : pose.id;
    };
    EXPECT_THAT(findingsIn({twins}), testing::IsSupersetOf({HasSubstr("no-pose"), HasSubstr("to and fro")}));
}

TEST(Validate, NamesAWrongClockOverturnedHullsAndAClaimForAnAlly)
{
    EXPECT_THAT(
        findingsIn({.pose = [](Recorded& pose) { pose.t *= 1000; }, .end = 60'000}), only("clock", "milliseconds"));
    EXPECT_THAT(findingsIn({[](Recorded& pose) { pose.t += 5000; }}), only("clock", "after the \"end\""));
    EXPECT_THAT(findingsIn({.more = R"({"type":"claim","t":1,"team":"t0","target":"u0","spotted":true})"}),
        only("claims", "the side that sees"));
    EXPECT_THAT(
        findingsIn(matchFromLog(Scenario{}.targetAt(200, R"("rot":[1,0,0,0])").log())), only("rotation", "w last"));
}

TEST(Validate, NamesProbesThatDisagree)
{
    const auto probed = [](bool blocked, double x) {
        return findingsIn(matchFromLog(Scenario{}
                .wall(100)
                .record("probe", fmt::format(R"("from":[{0},50,1],"to":[{0},150,1],"blocked":{1})", x, blocked))
                .log()));
    };
    EXPECT_THAT(probed(true, 0), IsEmpty());
    EXPECT_THAT(probed(false, 300), IsEmpty());
    EXPECT_THAT(probed(false, 0), only("probes", "wall"));
    EXPECT_THAT(probed(true, 300), only("probes", "missing from the map"));
}

TEST(IntegrationSteps, RiseWithWhatIsRecorded)
{
    const auto stepOf = [](const Scenario& scenario) {
        return integrationStepOf(contextWith(matchFromLog(scenario.log()), "armored-0.21"));
    };
    const std::string claim = R"("t":0,"observer":"observer","target":"target","spotted":true)";
    EXPECT_THAT(stepOf(Scenario{}.withoutGround()).next, HasSubstr("needs a map"));
    EXPECT_THAT(stepOf(Scenario{}.target(R"("camo":null)")).next, HasSubstr("for 1 unit"));
    EXPECT_EQ(stepOf(Scenario{}).number, 2);
    EXPECT_EQ(stepOf(Scenario{}.record("claim", claim)).number, 3);
    EXPECT_EQ(stepOf(Scenario{}.record("claim", claim + R"(,"terms":{"base":0.37})")).number, 4);
}

TEST(IntegrationSteps, AskOnlyForTheFiguresThatTheRulesRead)
{
    const Scenario bare = Scenario{}.target(R"("camo":null,"viewRange":null)");
    const auto nextUnder = [](const Scenario& scenario) {
        const Execution execution = scenario.run();
        return integrationStepOf(execution.context()).next;
    };
    const auto sensing = [&](const std::string& when) {
        return nextUnder(
            Scenario(bare).ruleFile("[sight]\nmodel = \"senses\"\n[sense.eyes]\nwhen = \"" + when + "\"\n"));
    };
    EXPECT_THAT(nextUnder(bare), HasSubstr(R"(own "viewRange" and "camo" for 1 unit)"));
    EXPECT_THAT(sensing("distance < 30"), HasSubstr("An audit needs"));
    EXPECT_THAT(sensing("distance < observer.view_range"), HasSubstr(R"(own "viewRange" for 1 unit)"));
    EXPECT_THAT(sensing("target.camo < 0.5"), HasSubstr(R"(own "camo" for 1 unit)"));
}

} // namespace

} // namespace sightline
