#include "core/data/import/wot/importer.h"

#include "core/data/import/wot/battle.h"
#include "core/foundation/limits.h"

#include <nlohmann/json.hpp>

#include <charconv>

namespace sightline::wot {
namespace {

/// "25.12.2014 12:22:30" as "2014-12-25T12:22:30". The file does not say in which time zone.
std::string isoTime(const std::string& text)
{
    const std::vector<std::string> parts = split(text, ". ");
    return parts.size() == 4 ? fmt::format("{}-{}-{}T{}", parts[2], parts[1], parts[0], parts[3]) : text;
}

void readRoster(Battle& battle, const std::string& text)
{
    const auto header = headerOf(text);
    if (!header.contains("vehicles") || !header["vehicles"].is_object())
        refuse("the replay's header is damaged: it lists no vehicles");
    MatchInfo& info = battle.match.info;
    info.mapName = headerText(header, "mapName");
    info.name = "World of Tanks, " + info.mapName;
    info.rules = "wot";
    info.allPoses = false;
    info.startedAt = isoTime(headerText(header, "dateTime"));
    info.extra = {nlohmann::json{
        {"map", headerText(header, "mapName")}, {"gameVersion", headerText(header, "clientVersionFromExe")}}
            .dump()};

    battle.isRandomBattle = headerText(header, "battleType") == "1";
    const std::string player = headerText(header, "playerName");
    for (const auto& [id, vehicle] : header["vehicles"].items()) {
        Unit unit;
        unit.id = id;
        unit.name = headerText(vehicle, "name");
        unit.vehicleType = headerText(vehicle, "vehicleType");
        unit.team = headerText(vehicle, "team");
        std::uint32_t entity = 0;
        if (std::from_chars(id.data(), id.data() + id.size(), entity).ec != std::errc{} || unit.team.empty())
            refuse("the replay's header is damaged: vehicle \"{}\" has no id or team", id);
        const bool records = unit.name == player || headerText(vehicle, "fakeName") == player;
        battle.vehicles[entity] = battle.match.addUnit(std::move(unit));
        if (records)
            info.recorder = battle.vehicles[entity];
    }
}

/// The players' clock starts when the battle enters period 3, after the countdown. Only a random battle's length is
/// known.
void readTimeLimit(Battle& battle)
{
    constexpr double kRandomBattleSeconds = 15 * 60;
    const auto start = std::ranges::find_if(battle.packets, [](const Packet& packet) {
        return (packet.type == 18 || packet.type == 22) && packet.payload == std::string_view("\3\0\0\0", 4);
    });
    if (battle.isRandomBattle && start != battle.packets.end()
        && start->clock + kRandomBattleSeconds < limits::kSeconds)
        battle.match.info.timeLimit = battle.match.clock().ticks(start->clock + kRandomBattleSeconds);
}

} // namespace

Match importRoster(const Path& path)
{
    const std::string bytes = readFile(path, limits::kInflatedBytes);
    Battle battle;
    at(path.string(), [&] { readRoster(battle, openContainer(bytes, true).header); });
    return std::move(battle.match);
}

Match importReplay(const Path& path, const Progress& progress)
{
    const std::string bytes = readFile(path, limits::kInflatedBytes);
    return at(path.string(), [&] {
        const Container container = openContainer(bytes);
        if (container.damaged)
            refuse("the replay is damaged: its battle data fails the game's own checks");
        report(progress, 0.5);
        Battle battle;
        readRoster(battle, container.header);
        Packets packets = splitPackets(container.stream);
        battle.packets = std::move(packets.list);
        readMovement(battle);
        readCombat(battle);
        readTimeLimit(battle);

        Match& match = battle.match;
        if (match.poseCount() == 0)
            refuse("the replay {}",
                packets.complete ? "holds no vehicle positions"
                                 : "is cut before the battle begins, so nothing can be read");
        match.settle(battle.tickOf(std::ranges::max(battle.packets, {}, &Packet::clock)));
        if (!packets.complete)
            match.markCut(
                fmt::format("{}: the replay is cut after {}", path.string(), match.clock().format(match.end)));
        return std::move(match);
    });
}

} // namespace sightline::wot
