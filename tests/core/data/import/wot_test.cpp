#include "core/data/import/source.h"
#include "core/data/import/wot/container.h"
#include "core/tools/audit/audit.h"
#include "core/tools/explain/exposure.h"
#include "core/tools/explain/story.h"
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

Match realBattle(const std::string& file)
{
    return readRecording(realFile("wot/" + file + ".wotreplay"));
}

std::vector<Claim> ownSpotsIn(const Match& match)
{
    std::vector<Claim> spots = match.claims;
    std::erase_if(spots, [](const Claim& claim) { return claim.means != ClaimKind::Check; });
    return spots;
}

std::vector<double> warningsIn(const Match& match)
{
    std::vector<double> times;
    for (const Claim& claim : match.claims) {
        if (claim.warnedAfter)
            times.push_back(match.clock().seconds(claim.tick) + *claim.warnedAfter);
    }
    return times;
}

/// The second JSON block.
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
    const std::vector<RealBattle> battles{{"korea-0.9.19", 239, "22837290", {145.1, -213.4, -4.8},
                                              {{88.8, "22837288", 207.4}, {317.0, "22837289", 175.3}}},
        {"desert-1.8", 199, "4739216", {16.6, 181.9, -20.4},
            {{61.42, "4702392", 345.1}, {78.22, "4702394", 372.7}, {79.22, "4739219", 345.7},
                {79.82, "4739207", 353.3}}},
        {"karelia-0.9.5", 120, "6442384", {-227.0, 82.6, 20.1}, {}},
        {"highway-1.16", 154, "9383752", {116.7, -483.3, 6.7}, {{-1, "9383751", -1}}},
        {"left-early-1.18", 65, "11766062", {261.0, -286.9, -1.7}, {{-1, "11766058", -1}, {-1, "11766043", -1}}}};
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
        EXPECT_TRUE(match.info.complete);
        const std::vector<Claim> spots = ownSpotsIn(match);
        ASSERT_EQ(spots.size(), battle.spots.size());
        for (std::size_t index = 0; index < battle.spots.size(); ++index) {
            const RecordedSpot& spot = battle.spots[index];
            EXPECT_EQ(spots[index].target, match.findUnit(spot.target));
            if (spot.t < 0)
                continue; // No independent time is listed.
            EXPECT_NEAR(match.clock().seconds(spots[index].tick), spot.t, 1 / 60.0);
            EXPECT_NEAR(
                explain(execution, *questionOf(spots[index], execution)).examination->distance, spot.distance, 0.5);
        }
    }
}

TEST(WorldOfTanks, DeathsAndKillersMatchTheResultsBlock)
{
    SKIP_WITHOUT_REAL_FILES();
    for (const char* file :
        {"korea-0.9.19", "desert-1.8", "karelia-0.9.5", "highway-1.16", "hills-1.24", "sweden-2.3"}) {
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

TEST(WorldOfTanks, TodaysReplaysLoseNothing)
{
    SKIP_WITHOUT_REAL_FILES();
    using Ids = std::vector<std::string>;
    for (const auto& [file, shots, targets] :
        {std::tuple("hills-1.24", 261, Ids{"32206805"}), {"sweden-2.3", 204, Ids{"8196009", "8196008", "8171997"}}}) {
        const Match match = realBattle(file);
        EXPECT_EQ(match.units.size(), 30);
        EXPECT_EQ(match.shotCount(), shots);
        Ids spotted;
        for (const Claim& claim : ownSpotsIn(match))
            spotted.push_back(match.units[claim.target].id);
        EXPECT_THAT(spotted, testing::UnorderedElementsAreArray(targets));
        EXPECT_THAT(messagesOf(match.doubts), IsEmpty());
    }
}

TEST(WorldOfTanks, EnemiesThatNoBlockListsAreFoundInTheBattle)
{
    SKIP_WITHOUT_REAL_FILES();
    const Scratch scratch;
    std::string bytes = contentOf(realFile("wot/hills-1.24.wotreplay"));
    const wot::Container parts = wot::openContainer(bytes, true);
    bytes.erase(12 + parts.header.size(), 4 + parts.results.size());
    bytes[4] = 1;
    const Match match = readRecording(scratch.write("left.mtreplay", bytes));
    EXPECT_EQ(match.units.size(), 30);
    EXPECT_EQ(match.units[match.findUnit("32206816")].name,
        realBattle("hills-1.24").units[realBattle("hills-1.24").findUnit("32206816")].name);
    EXPECT_THAT(messagesOf(match.doubts), ElementsAre(HasSubstr("lists no enemies")));
}

TEST(WorldOfTanks, WhatTheResultsHaveAndWeLackIsADoubt)
{
    SKIP_WITHOUT_REAL_FILES();
    const Scratch scratch;
    const std::string bytes = contentOf(realFile("wot/highway-1.16.wotreplay"));
    for (const auto& [from, to, words] : {std::tuple(R"("shots": 10)", R"("shots": 11)", "11 shots"),
             {R"("deathReason": -1)", R"("deathReason":  0)", "9 deaths"},
             {R"("spotted": 0)", R"("spotted": 1)", "by the recorder"}}) {
        std::string changed = bytes;
        for (std::size_t found = changed.find(from); found != std::string::npos; found = changed.find(from, found))
            changed.replace(found, std::string_view(from).size(), to);
        const Match match = readRecording(scratch.write("future.wotreplay", changed));
        EXPECT_FALSE(match.info.complete) << words;
        EXPECT_THAT(messagesOf(match.doubts), ElementsAre(HasSubstr(words)));
    }
}

TEST(WorldOfTanks, SixthSenseAndTheViewRangeAreRead)
{
    SKIP_WITHOUT_REAL_FILES();
    const Match korea = realBattle("korea-0.9.19");
    EXPECT_THAT(warningsIn(korea), testing::Pointwise(testing::DoubleNear(0.1), {68.5, 112.3, 144.1, 249.2, 320.2}));
    std::set<double> ranges;
    for (const InputEvent& inputEvent : korea.inputEvents) {
        if (const auto* set = inputEvent.as<SetVars>())
            ranges.insert(std::get<double>(set->vars.at("viewRange")));
    }
    EXPECT_THAT(ranges, ElementsAre(318, 392, 446));

    const Execution desert = executeReal("desert-1.8", "28_desert");
    std::vector<Beat> story = storyOf(desert, desert.match().info.recorder);
    std::erase_if(story, [](const Beat& beat) { return !beat.suspects; });
    ASSERT_EQ(story.size(), 10);
    EXPECT_THAT(story[0].text,
        AllOf(HasSubstr("Sixth Sense lit at 1:21.5"), HasSubstr("had a line"), HasSubstr("does not show")));
}

// The recorder's own spots come by another message, and each makes its target enter the client.
TEST(WorldOfTanks, AnEnemyThatAppearsWellInsideTheDrawDistanceIsATeamClaim)
{
    SKIP_WITHOUT_REAL_FILES();
    for (const char* file : {"desert-1.8", "sweden-2.3"}) {
        const Match match = realBattle(file);
        for (const Claim& spot : ownSpotsIn(match)) {
            const auto near = between(match.claims, spot.tick - 10, spot.tick + 10);
            EXPECT_TRUE(std::ranges::any_of(near,
                [&](const Claim& claim) {
                    return claim.means == ClaimKind::Team && claim.target == spot.target && claim.spotted;
                }))
                << file << " " << spot.tick;
        }
        for (const Claim& claim : match.claims) {
            const auto enemy = match.tracks[claim.target].poseAt(claim.tick + (claim.spotted ? 9 : -1));
            EXPECT_LT(distance(enemy->position, match.tracks[match.info.recorder].poseAt(claim.tick)->position), 500);
        }
    }
}

// No gun of the game's tanks depresses by 25°, and few elevate by 50°.
TEST(WorldOfTanks, GunsElevateWithinATanksLimits)
{
    SKIP_WITHOUT_REAL_FILES();
    const Match match = realBattle("hills-1.24");
    std::set<const Track*> known;
    for (const Track& track : match.tracks) {
        for (const PoseSample& sample : track.samples) {
            const auto gun = sample.pose().gun;
            ASSERT_TRUE(!gun || (*gun > -25 && *gun < 50));
            if (gun)
                known.insert(&track);
        }
    }
    EXPECT_GT(known.size(), 15);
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
        for (const Claim& claim : ownSpotsIn(execution.match()))
            EXPECT_EQ(explain(execution, *questionOf(claim, execution)).reason, "unknown") << file << " " << claim.tick;
    }
}

TEST(WorldOfTanks, TypicalFiguresGiveAVerdictThatIsMarkedAsAssumed)
{
    SKIP_WITHOUT_REAL_FILES();
    const Execution execution = executeReal("desert-1.8", "28_desert", "typical");
    const Explanation explanation = explain(execution, *questionOf(ownSpotsIn(execution.match())[0], execution));
    EXPECT_EQ(explanation.spotted, true); // 50 + 355 × 0.9 is 370 m, against 345.
    EXPECT_TRUE(explanation.assumed);
    EXPECT_THAT(explanation.summary, HasSubstr("assuming typical figures"));
}

TEST(WorldOfTanks, ACutOrDamagedReplayKeepsWhatIsWholeAndSaysWhereItStops)
{
    SKIP_WITHOUT_REAL_FILES();
    const Scratch scratch;
    std::string bytes = contentOf(realFile("wot/karelia-0.9.5.wotreplay"));
    const Match cut = readRecording(scratch.write("cut.wotreplay", bytes.substr(0, bytes.size() / 2 + 3)));
    EXPECT_FALSE(cut.info.complete);
    EXPECT_LT(distance(cut.tracks[cut.info.recorder].poseAt(3000)->position, {-227.0, 82.6, 20.1}), 1);
    EXPECT_THAT(refusalOf([&] { readRecording(scratch.write("head.wotreplay", bytes.substr(0, 500))); }),
        HasSubstr("cut before the battle begins"));
    const Match whole = realBattle("karelia-0.9.5");
    for (const std::size_t tenths : {4, 5, 7, 9}) {
        std::string flipped = bytes;
        flipped[bytes.size() * tenths / 10] ^= 1;
        const Match damaged = readRecording(scratch.write("bad.wotreplay", flipped));
        EXPECT_THAT(messagesOf(damaged.doubts), ElementsAre(HasSubstr("after " + damaged.clock().format(damaged.end))));
        EXPECT_GT(damaged.end, 3000);
        for (UnitIndex unit = 0; unit < whole.units.size(); ++unit) {
            for (const PoseSample& sample : damaged.tracks[unit].samples) {
                const auto same = between(whole.tracks[unit].samples, sample.tick, sample.tick);
                ASSERT_GT(std::ranges::count(same, sample.millimetres, &PoseSample::millimetres), 0) << tenths;
            }
        }
    }
}

} // namespace
} // namespace sightline
