#include "core/data/import/wot/blitz.h"

#include "core/data/import/wot/battle.h"
#include "core/data/import/wot/blitz_results.h"
#include "core/data/import/wot/sightings.h"
#include "core/data/import/zip.h"
#include "core/foundation/bytes.h"

#include <fmt/chrono.h>

namespace sightline::wot {
namespace {

constexpr std::array kBlitzMembers{"meta.json", "data.wotreplay", "battle_results.dat"};

std::string_view blitzPackets(std::string_view data)
{
    constexpr std::uint32_t kMagic = 0x12345678;
    ByteReader reader(data);
    if (reader.read<std::uint32_t>() != kMagic)
        refuse("the replay is damaged: its battle data does not start as it should");
    reader.take(8);
    for (int text = 0; text < 2; ++text)
        reader.take(reader.read<std::uint8_t>());
    reader.take(1);
    return reader.rest();
}

void readBlitzRoster(Battle& battle, const std::string& metaText, const std::vector<BlitzPlayer>& players)
{
    const auto meta = headerOf(metaText);
    MatchInfo& info = battle.match.info;
    info.mapName = headerText(meta, "mapName");
    info.name = "World of Tanks Blitz, " + info.mapName;
    info.rules = "wot";
    info.allPoses = false;
    info.extra = {nlohmann::json{{"gameVersion", headerText(meta, "version")}}.dump()};
    if (const auto start = parseNumber(headerText(meta, "battleStartTime")); start && *start > 0 && *start < 1e11)
        info.startedAt = fmt::format("{:%FT%T}Z", fmt::gmtime(static_cast<std::time_t>(*start)));
    for (const BlitzPlayer& player : players) {
        if (battle.vehicles.contains(player.entity))
            continue;
        Unit unit;
        unit.id = fmt::to_string(player.entity);
        unit.name = player.name;
        unit.team = fmt::to_string(player.team);
        unit.vehicleType = fmt::to_string(player.vehicle);
        battle.vehicles[player.entity] = battle.match.addUnit(std::move(unit));
        if (fmt::to_string(player.account) == headerText(meta, "dbid"))
            info.recorder = battle.vehicles[player.entity];
    }
}

/// A death in view is a health of zero. The others are timed by their lives in the results, which count from the end
/// of the countdown; the deaths in view tell when that was.
void readBlitzDeaths(Battle& battle, const std::vector<BlitzPlayer>& players)
{
    std::vector<Tick> deaths(battle.match.units.size(), kNever);
    for (const Call& call : healthChanges(battle)) {
        if (ByteReader(call.data).read<std::int16_t>() <= 0)
            deaths[battle.vehicle(call.entity)] = std::min(deaths[battle.vehicle(call.entity)], call.tick);
    }
    const auto lifeOf
        = [&](const BlitzPlayer& player) { return battle.match.clock().ticks(std::min(player.secondsAlive, 3600U)); };
    std::vector<Tick> starts;
    for (const BlitzPlayer& player : players) {
        if (const Tick seen = deaths[battle.vehicle(player.entity)]; seen != kNever)
            starts.push_back(seen - lifeOf(player));
    }
    std::ranges::sort(starts);
    for (const BlitzPlayer& player : players) {
        Tick& death = deaths[battle.vehicle(player.entity)];
        if (death == kNever && player.killer != 0 && !starts.empty())
            death = std::clamp(starts[starts.size() / 2] + lifeOf(player), 0, battle.match.end);
        if (death != kNever)
            battle.match.inputEvents.push_back(
                {death, Destroyed{battle.vehicle(player.entity), battle.vehicle(player.killer)}});
    }
}

/// The player's vehicle, a byte of 1, the enemy who has seen it, and a number.
void claimBeingSeen(Battle& battle, const std::vector<Call>& calls)
{
    const UnitIndex recorder = battle.match.info.recorder;
    for (const Call& call : calls) {
        if (call.data.size() != 13 || call.data[4] != 1
            || battle.vehicle(ByteReader(call.data).read<std::uint32_t>()) != recorder)
            continue;
        Claim claim;
        claim.tick = call.tick;
        claim.observer = battle.vehicle(ByteReader(call.data.substr(5)).read<std::uint32_t>());
        claim.target = recorder;
        claim.slack = kSpotSlack;
        if (claim.observer != kNoUnit && battle.match.units[claim.observer].team != battle.match.units[recorder].team)
            battle.match.claims.push_back(claim);
    }
}

} // namespace

bool isBlitzReplay(const Path& zip)
{
    return std::ranges::count(kBlitzMembers, ZipReader(zip).next().value_or("")) > 0;
}

Match importBlitzReplay(const Path& path)
{
    ZipReader zip(path);
    return at(path.string(), [&] {
        std::map<std::string, std::string> members;
        while (const auto name = zip.next()) {
            if (std::ranges::count(kBlitzMembers, *name) > 0)
                members[*name] = zip.readMember();
        }
        for (const char* name : kBlitzMembers) {
            if (members[name].empty())
                refuse("the replay {} {}, so nothing can be read", zip.cut() ? "is cut before its" : "has no", name);
        }
        Battle battle;
        battle.isBlitz = true;
        const std::vector<BlitzPlayer> players = blitzPlayersIn(members["battle_results.dat"]);
        readBlitzRoster(battle, members["meta.json"], players);
        Packets packets = splitPackets(blitzPackets(members["data.wotreplay"]));
        battle.packets = std::move(packets.list);
        readMovement(battle);
        Match& match = battle.match;
        if (match.poseCount() == 0)
            refuse("the replay holds no vehicle positions");
        match.end = battle.tickOf(std::ranges::max(battle.packets, {}, &Packet::clock));

        const std::vector<Call> calls = avatarCalls(battle);
        readShots(battle, calls);
        readHits(battle);
        readBlitzDeaths(battle, players);
        if (match.info.recorder != kNoUnit) {
            claimTeamSpots(battle, std::nullopt);
            claimBeingSeen(battle, calls);
        }
        match.settle(match.end);
        settleGuns(battle);
        if (zip.cut())
            match.markCut(
                fmt::format("{}: the replay is cut after {}", path.string(), match.clock().format(match.end)));
        return std::move(match);
    });
}

} // namespace sightline::wot
