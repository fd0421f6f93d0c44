#include "core/data/import/wot/roster.h"

#include "core/data/match/variables.h"
#include "core/foundation/bytes.h"

#include <charconv>

namespace sightline::wot {
namespace {

/// "25.12.2014 12:22:30" as "2014-12-25T12:22:30". The file does not say in which time zone.
std::string isoTime(const std::string& text)
{
    const std::vector<std::string> parts = split(text, ". ");
    return parts.size() == 4 ? fmt::format("{}-{}-{}T{}", parts[2], parts[1], parts[0], parts[3]) : text;
}

void addVehicles(Battle& battle, const nlohmann::json& vehicles, const std::string& player)
{
    for (const auto& [id, vehicle] : vehicles.items()) {
        Unit unit;
        unit.id = id;
        unit.name = headerText(vehicle, "name");
        unit.vehicleType = headerText(vehicle, "vehicleType");
        unit.team = headerText(vehicle, "team");
        std::uint32_t entity = 0;
        if (std::from_chars(id.data(), id.data() + id.size(), entity).ec != std::errc{} || unit.team.empty())
            refuse("the replay's header is damaged: vehicle \"{}\" has no id or team", id);
        if (const UnitIndex listed = battle.vehicle(entity); listed != kNoUnit) {
            std::string& type = battle.match.units[listed].vehicleType;
            type = type.empty() ? unit.vehicleType : type;
            continue;
        }
        const bool records = unit.name == player || headerText(vehicle, "fakeName") == player;
        battle.vehicles[entity] = battle.match.addUnit(std::move(unit));
        if (records)
            battle.match.info.recorder = battle.vehicles[entity];
    }
}

/// An entity's id and its type lead the packet with which it enters.
constexpr std::size_t kEntryHeadBytes = 6;

/// The number of the property that begins with a nickname, which has its length before it.
std::optional<char> nicknameProperty(const Battle& battle)
{
    for (const Packet& packet : battle.packets) {
        if (packet.type != kEnterPacket || packet.payload.size() < kEntryHeadBytes)
            continue;
        const UnitIndex unit = battle.vehicle(ByteReader(packet.payload).read<std::uint32_t>());
        const std::string name = unit == kNoUnit ? "" : battle.match.units[unit].name;
        const std::size_t found = packet.payload.find(static_cast<char>(name.size()) + name, 1);
        if (!name.empty() && found != std::string_view::npos)
            return packet.payload[found - 1];
    }
    return std::nullopt;
}

std::string nicknameIn(std::string_view entry, char property)
{
    constexpr std::string_view kLetters = "abcdefghijklmnopqrstuvwxyz0123456789_";
    for (; entry.size() > 2; entry.remove_prefix(1)) {
        const std::string_view name = entry.substr(2, static_cast<std::uint8_t>(entry[1]));
        if (entry[0] == property && name.size() >= 3
            && lowerAscii(name).find_first_not_of(kLetters) == std::string::npos)
            return std::string(name);
    }
    return {};
}

} // namespace

nlohmann::json resultsPart(const Container& container, std::size_t part)
{
    const nlohmann::json all
        = headerOf(fmt::format(R"({{"parts":{}}})", container.results)).value("parts", nlohmann::json());
    return all.is_array() && part < all.size() && all[part].is_object() ? all[part] : nlohmann::json::object();
}

void readRoster(Battle& battle, const Container& container)
{
    const auto header = headerOf(container.header);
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
    battle.version = headerText(header, "clientVersionFromExe");
    addVehicles(battle, header["vehicles"], headerText(header, "playerName"));
    addVehicles(battle, resultsPart(container, 1), headerText(header, "playerName"));
}

void addUnlistedVehicles(Battle& battle)
{
    Match& match = battle.match;
    if (match.info.recorder == kNoUnit || teamNamesOf(match).size() != 1)
        return;
    const auto property = nicknameProperty(battle);
    std::string_view vehicleType;
    UnitIndex added = kNoUnit;
    for (const Packet& packet : battle.packets) {
        if (packet.type != kEnterPacket || packet.payload.size() < kEntryHeadBytes)
            continue;
        const auto entity = ByteReader(packet.payload).read<std::uint32_t>();
        const std::string_view type = packet.payload.substr(sizeof entity, 2);
        if (battle.vehicle(entity) != kNoUnit) {
            vehicleType = type;
        } else if (type == vehicleType) {
            Unit unit;
            unit.id = std::to_string(entity);
            unit.name = property ? nicknameIn(packet.payload, *property) : "";
            unit.team = match.units[match.info.recorder].team == "1" ? "2" : "1";
            added = battle.vehicles[entity] = match.addUnit(std::move(unit));
        }
    }
    if (added != kNoUnit)
        match.doubts.push_back(
            storedDoubt("results", "the replay lists no enemies, so those that never appear in it are missing",
                "use the replay of a player who stayed to the end", {{Doubted::Team, added}}));
}

} // namespace sightline::wot
