#include "core/data/import/source.h"
#include "core/data/import/wot/container.h"
#include "core/tools/explain/exposure.h"
#include "tests/support/files.h"

#include <nlohmann/json.hpp>

#include <set>

namespace sightline {
namespace {

struct RecordedSpot {
    double t;
    const char* target;
    double distance;
};

struct RealBattle {
    const char* file;
    std::size_t shots;
    const char* recorder;
    Vec3 positionAt100;
    std::vector<RecordedSpot> spots;
};

Execution executeReal(const std::string& file, const std::string& map = {}, const std::string& stats = {})
{
    Source source;
    source.file = realFile("wot/" + file + ".wotreplay");
    if (!map.empty())
        source.maps = {realFile("wot/" + map + ".map.jsonl")};
    if (!stats.empty())
        source.stats = {stats};
    const auto [match, rules] = load(source);
    return Execution(MatchContext(match, rules));
}

/// The second JSON block, which the importer does not read.
nlohmann::json resultsOf(const std::string& file)
{
    const std::string bytes = contentOf(realFile("wot/" + file + ".wotreplay"));
    std::istringstream rest(bytes.substr(16 + wot::openContainer(bytes).header.size()));
    nlohmann::json results;
    rest >> results;
    return results[0];
}

TEST(WorldOfTanks, AllFiveReplaysGiveTheListedValues)
{
    SKIP_WITHOUT_REAL_FILES();
    const std::vector<RealBattle> battles{{"korea-0.9.19", 245, "22837290", {145.1, -213.4, -4.8},
                                              {{88.8, "22837288", 207.4}, {317.0, "22837289", 175.3}}},
        {"desert-1.8", 201, "4739216", {16.6, 181.9, -20.4},
            {{61.42, "4702392", 345.1}, {78.22, "4702394", 372.7}, {79.22, "4739219", 345.7},
                {79.82, "4739207", 353.3}}},
        {"karelia-0.9.5", 122, "6442384", {-227.0, 82.6, 20.1}, {}},
        {"highway-1.16", 154, "9383752", {116.7, -483.3, 6.7}, {{-1, "9383751", -1}}},
        {"left-early-1.18", 65, "11766062", {261.0, -286.9, -1.7}, {}}};
    for (const RealBattle& battle : battles) {
        SCOPED_TRACE(battle.file);
        const Execution execution = executeReal(battle.file);
        const Match& match = execution.match();
        EXPECT_EQ(match.units.size(), 30);
        EXPECT_EQ(match.shotCount(), battle.shots);
        EXPECT_EQ(execution.rules().name, "wot");
        ASSERT_EQ(match.info.recorder, match.findUnit(battle.recorder));
        EXPECT_LT(distance(match.tracks[match.info.recorder].poseAt(match.clock().ticks(100))->position,
                      battle.positionAt100),
            1);
        ASSERT_EQ(match.claims.size(), battle.spots.size());
        for (std::size_t index = 0; index < battle.spots.size(); ++index) {
            const RecordedSpot& spot = battle.spots[index];
            EXPECT_EQ(match.claims[index].target, match.findUnit(spot.target));
            if (spot.t < 0)
                continue; // No independent time is listed.
            EXPECT_NEAR(match.clock().seconds(match.claims[index].tick), spot.t, 1 / 60.0);
            EXPECT_NEAR(explain(execution, *questionOf(match.claims[index], execution)).examination->distance,
                spot.distance, 0.5);
        }
    }
}

TEST(WorldOfTanks, DeathsAndKillersMatchTheResultsBlock)
{
    SKIP_WITHOUT_REAL_FILES();
    for (const char* file : {"korea-0.9.19", "desert-1.8", "karelia-0.9.5", "highway-1.16"}) {
        std::map<std::string, std::string> expected;
        const nlohmann::json results = resultsOf(file);
        for (const auto& [id, entry] : results["vehicles"].items()) {
            const nlohmann::json& vehicle = entry.is_array() ? entry[0] : entry;
            if (vehicle["deathReason"] != -1)
                expected[id] = vehicle["killerID"].dump();
        }
        std::map<std::string, std::string> found;
        const Match match = readRecording(realFile(fmt::format("wot/{}.wotreplay", file)));
        for (const InputEvent& inputEvent : match.inputEvents) {
            if (const auto* death = inputEvent.as<Destroyed>())
                found[match.units[death->unit].id] = death->by == kNoUnit ? "0" : match.units[death->by].id;
        }
        EXPECT_GT(expected.size(), 15);
        EXPECT_EQ(found, expected) << file;
    }
}

// Shells and turret angles come from different packets, so each checks the decoding of the other.
TEST(WorldOfTanks, TanksSitOnTheMapAndFireWhereTheirTurretsPoint)
{
    SKIP_WITHOUT_REAL_FILES();
    const Execution execution = executeReal("desert-1.8", "28_desert");
    std::vector<double> clearances;
    std::vector<double> aimErrors;
    for (const InputEvent& inputEvent : execution.match().inputEvents) {
        const auto* fire = inputEvent.as<Fire>();
        const auto pose = fire != nullptr ? execution.match().tracks[fire->unit].poseAt(inputEvent.tick) : std::nullopt;
        if (!pose || !pose->turret)
            continue;
        aimErrors.push_back(std::abs(turnBetween(pose->hull.yaw + *pose->turret, bearingOf(*fire->velocity))));
        clearances.push_back(std::fmin(
            99, std::abs(pose->position.z - *execution.context().world->groundAt(pose->position.x, pose->position.y))));
    }
    ASSERT_GT(aimErrors.size(), 100);
    std::ranges::sort(aimErrors);
    std::ranges::sort(clearances);
    EXPECT_LT(aimErrors[aimErrors.size() / 2], 1.5);
    EXPECT_LT(clearances[clearances.size() / 2], 0.1);
}

TEST(WorldOfTanks, NoServerSpotIsContradictedByAnIncompleteMap)
{
    SKIP_WITHOUT_REAL_FILES();
    for (const auto& [file, map] : {std::pair("desert-1.8", "28_desert"), std::pair("korea-0.9.19", "73_asia_korea")}) {
        const Execution execution = executeReal(file, map);
        for (const Claim& claim : execution.match().claims)
            EXPECT_EQ(explain(execution, *questionOf(claim, execution)).reason, "unknown") << file << " " << claim.tick;
    }
}

TEST(WorldOfTanks, TypicalFiguresGiveAVerdictThatIsMarkedAsAssumed)
{
    SKIP_WITHOUT_REAL_FILES();
    const Execution execution = executeReal("desert-1.8", "28_desert", "typical");
    const Explanation explanation = explain(execution, *questionOf(execution.match().claims[0], execution));
    EXPECT_EQ(explanation.spotted, true); // 50 + 340 × 0.9 is 356 m, against 345.
    EXPECT_TRUE(explanation.assumed);
    EXPECT_THAT(explanation.summary, HasSubstr("assuming typical figures"));
}

TEST(WorldOfTanks, ACutReplayOpensUpToTheCutAndADamagedOneIsRefused)
{
    SKIP_WITHOUT_REAL_FILES();
    const Scratch scratch;
    std::string bytes = contentOf(realFile("wot/karelia-0.9.5.wotreplay"));
    const Match cut = readRecording(scratch.write("cut.wotreplay", bytes.substr(0, bytes.size() / 2 + 3)));
    EXPECT_FALSE(cut.info.complete);
    EXPECT_LT(distance(cut.tracks[cut.info.recorder].poseAt(3000)->position, {-227.0, 82.6, 20.1}), 1);
    EXPECT_THAT(refusalOf([&] { readRecording(scratch.write("head.wotreplay", bytes.substr(0, 500))); }),
        HasSubstr("cut before the battle begins"));
    bytes[bytes.size() / 2] ^= 1;
    EXPECT_THAT(refusalOf([&] { readRecording(scratch.write("bad.wotreplay", bytes)); }), HasSubstr("damaged"));
}

} // namespace
} // namespace sightline
