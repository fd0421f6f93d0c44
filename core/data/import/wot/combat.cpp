#include "core/data/import/wot/battle.h"
#include "core/foundation/bytes.h"

#include <set>

namespace sightline::wot {
namespace {

constexpr std::uint32_t kAvatarPacket = 0x00;
constexpr std::uint32_t kMethodPacket = 0x08;

/// A shooter, a shot's id and its effects come first, and have grown from version to version.
std::optional<Fire> shotOf(const Battle& battle, const Call& call)
{
    const std::size_t size = call.data.size();
    const std::size_t shotIdAndEffects = battle.isBlitz ? 5 : size == 50 ? 12 : 6;
    if (battle.isBlitz ? size != 37 : size != 42 && size != 43 && size != 50)
        return std::nullopt;
    ByteReader reader(call.data);
    const UnitIndex shooter = battle.vehicle(reader.read<std::uint32_t>());
    reader.take(shotIdAndEffects);
    const auto [origin, velocity] = reader.read<std::array<std::array<float, 3>, 2>>();
    if (shooter == kNoUnit || !isPlausible(vectorOf(origin)) || !isPlausible(vectorOf(velocity)))
        return std::nullopt;
    const double gravity = reader.read<float>();
    return Fire{shooter, vectorOf(origin), vectorOf(velocity),
        gravity >= 0 && gravity < 1000 ? std::optional(gravity) : std::nullopt};
}

/// Version 2 adds a byte after the cause.
std::string_view attackerAndCauseIn(const Call& change)
{
    return change.data.substr(change.data.size() == 7 ? 2 : 4, 5);
}

UnitIndex attackerIn(const Battle& battle, const Call& change)
{
    return battle.vehicle(ByteReader(attackerAndCauseIn(change)).read<std::uint32_t>());
}

/// One of the three integer opcodes of a Python pickle.
std::optional<std::uint32_t> pickledInteger(ByteReader& reader)
{
    if (reader.remaining() < 1 + sizeof(std::uint32_t))
        return std::nullopt;
    switch (reader.read<char>()) {
    case 'J': return reader.read<std::uint32_t>();
    case 'M': return reader.read<std::uint16_t>();
    case 'K': return reader.read<std::uint8_t>();
    default: return std::nullopt;
    }
}

/// Arena update 6 is a death: a length, then a pickled tuple that starts with the victim and the killer.
/// Unlike a vehicle's health, it also reaches the client for vehicles that it cannot see.
void readDeaths(Battle& battle, const std::vector<Call>& calls)
{
    for (const Call& call : calls) {
        const std::string_view data = call.data;
        if (data.size() < 5 || data[0] != 6 || static_cast<std::uint8_t>(data[1]) != data.size() - 2
            || data.substr(2, 2) != "\x80\x02")
            continue;
        ByteReader reader(data.substr(data[4] == '(' ? 5 : 4));
        const UnitIndex victim = battle.vehicle(pickledInteger(reader).value_or(0));
        const UnitIndex killer = battle.vehicle(pickledInteger(reader).value_or(0));
        if (victim != kNoUnit)
            battle.match.inputEvents.push_back({call.tick, Destroyed{victim, killer}});
    }
}

/// By 1.24 a death is a change to the arena's list of vehicles: its place in the order of deaths, and soon after, a
/// byte of 1, the victim and the killer.
void readListedDeaths(Battle& battle)
{
    constexpr std::string_view kMark = "deathOrder";
    constexpr std::size_t kFurthest = 48;
    std::vector<Tick> deaths = battle.deaths();
    for (const Packet& packet : battle.packets) {
        const std::string_view data = packet.type == kComponentPacket ? packet.payload : "";
        for (std::size_t mark = data.find(kMark); mark != std::string_view::npos; mark = data.find(kMark, mark + 1)) {
            for (std::string_view rest = data.substr(mark, kFurthest); rest.size() >= 9; rest.remove_prefix(1)) {
                const auto [victim, killer] = ByteReader(rest.substr(1)).read<std::array<std::uint32_t, 2>>();
                const UnitIndex unit = battle.vehicle(victim);
                if (rest[0] != 1 || unit == kNoUnit || (killer != 0 && battle.vehicle(killer) == kNoUnit))
                    continue;
                if (std::exchange(deaths[unit], 0) == kNever)
                    battle.match.inputEvents.push_back(
                        {battle.tickOf(packet), Destroyed{unit, battle.vehicle(killer)}});
                break;
            }
        }
    }
}

} // namespace

std::vector<Call> avatarCalls(const Battle& battle)
{
    std::optional<std::uint32_t> avatar;
    std::vector<Call> calls;
    for (const Packet& packet : battle.packets) {
        if (packet.type == kAvatarPacket && !avatar && packet.payload.size() >= sizeof(std::uint32_t))
            avatar = ByteReader(packet.payload).read<std::uint32_t>();
        const auto call = packet.type == kMethodPacket ? callOf(battle, packet) : std::nullopt;
        if (call && call->entity == avatar)
            calls.push_back(*call);
    }
    return calls;
}

std::vector<Call> healthChanges(const Battle& battle)
{
    std::vector<Call> changes;
    for (const Packet& packet : battle.packets) {
        const auto call = packet.type == kMethodPacket ? callOf(battle, packet) : std::nullopt;
        if (call && (call->data.size() == 7 || call->data.size() == 9 || call->data.size() == 10)
            && battle.vehicle(call->entity) != kNoUnit && attackerIn(battle, *call) != kNoUnit)
            changes.push_back(*call);
    }
    return ofCommonestMethod(changes);
}

void readShots(Battle& battle, const std::vector<Call>& calls)
{
    std::vector<Call> shots;
    std::ranges::copy_if(
        calls, std::back_inserter(shots), [&](const Call& call) { return shotOf(battle, call).has_value(); });
    std::set<std::string_view> flown; // A ricochet repeats its shot's shooter and id.
    for (const Call& call : ofCommonestMethod(shots)) {
        if (battle.isBlitz || flown.insert(call.data.substr(0, 2 * sizeof(std::uint32_t))).second)
            battle.match.inputEvents.push_back({call.tick, *shotOf(battle, call)});
    }
}

void readHits(Battle& battle)
{
    for (const Call& call : healthChanges(battle)) {
        if (attackerAndCauseIn(call).back() == 0)
            battle.match.inputEvents.push_back({call.tick, Hit{battle.vehicle(call.entity), attackerIn(battle, call)}});
    }
}

void readCombat(Battle& battle, const std::vector<Call>& calls)
{
    readShots(battle, calls);
    readHits(battle);
    readDeaths(battle, calls);
    readListedDeaths(battle);
}

} // namespace sightline::wot
