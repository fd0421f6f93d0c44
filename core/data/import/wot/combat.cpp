#include "core/data/import/wot/battle.h"
#include "core/foundation/bytes.h"

#include <set>

namespace sightline::wot {
namespace {

constexpr std::uint32_t kAvatarPacket = 0x00;
constexpr std::uint32_t kMethodPacket = 0x08;
constexpr std::uint32_t kComponentPacket = 55;

std::optional<Fire> shotOf(const Battle& battle, const Call& call)
{
    const std::size_t shotIdAndEffects = battle.isBlitz ? 5 : 6;
    if (battle.isBlitz ? call.data.size() != 37 : call.data.size() != 42 && call.data.size() != 43)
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

UnitIndex attackerIn(const Battle& battle, const Call& change)
{
    return battle.vehicle(ByteReader(change.data.substr(change.data.size() - 5)).read<std::uint32_t>());
}

/// Of calls that have the right shape, those of the one method that has it most often.
std::vector<Call> ofCommonestMethod(std::vector<Call> calls)
{
    std::erase_if(calls, [method = commonestId(calls)](const Call& call) { return call.id != method; });
    return calls;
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

struct BattleEvent {
    std::uint8_t kind = 0;
    UnitIndex target = kNoUnit;
};

/// A count, then that many records of `width` bytes with a kind and a target after `lead` bytes.
std::vector<BattleEvent> battleEventsOf(
    const Battle& battle, std::string_view data, std::size_t width, std::size_t lead = 0)
{
    std::vector<BattleEvent> events;
    if (data.empty() || data.size() != 1 + static_cast<std::uint8_t>(data[0]) * width)
        return events;
    for (std::size_t offset = 1; offset < data.size(); offset += width) {
        ByteReader reader(data.substr(offset + lead));
        const auto kind = reader.read<std::uint8_t>();
        events.push_back({kind, battle.vehicle(reader.read<std::uint32_t>())});
    }
    return events;
}

void claimSpots(Battle& battle, Tick tick, const std::vector<BattleEvent>& events)
{
    constexpr std::uint8_t kSpottedByRecorder = 0;
    const UnitIndex recorder = battle.match.info.recorder;
    const std::vector<Unit>& units = battle.match.units;
    for (const auto& [kind, target] : events) {
        if (kind != kSpottedByRecorder || target == kNoUnit || units[target].team == units[recorder].team)
            continue;
        Claim claim;
        claim.tick = tick;
        claim.observer = recorder;
        claim.target = target;
        claim.slack = kSpotSlack;
        battle.match.claims.push_back(claim);
    }
}

/// Up to 1.13, battle events come by the one method whose every call is such a list, most of them about vehicles.
void readAvatarSpots(Battle& battle, const std::vector<Call>& calls, std::size_t width)
{
    std::set<std::uint32_t> misfits;
    for (const Call& call : calls) {
        if (battleEventsOf(battle, call.data, width).empty())
            misfits.insert(call.id);
    }
    std::vector<Call> fitting;
    std::ranges::copy_if(calls, std::back_inserter(fitting), [&](const Call& call) {
        return !misfits.contains(call.id)
            && std::ranges::any_of(battleEventsOf(battle, call.data, width),
                [](const BattleEvent& event) { return event.target != kNoUnit; });
    });
    for (const Call& call : ofCommonestMethod(fitting))
        claimSpots(battle, call.tick, battleEventsOf(battle, call.data, width));
}

/// From 1.14 they come to the recorder's vehicle: a length, two bytes of routing, the vehicle, then the list,
/// in which a byte of 1 ("not None") leads each record.
void readVehicleSpots(Battle& battle)
{
    constexpr std::size_t kHeadBytes = 10;
    for (const Packet& packet : battle.packets) {
        if (packet.type != kComponentPacket || packet.payload.size() <= kHeadBytes + 1)
            continue;
        ByteReader reader(packet.payload);
        const bool framed = reader.read<std::uint32_t>() == packet.payload.size() - sizeof(std::uint32_t);
        reader.take(2);
        if (framed && battle.vehicle(reader.read<std::uint32_t>()) == battle.match.info.recorder
            && reader.rest()[1] == 1)
            claimSpots(battle, battle.tickOf(packet), battleEventsOf(battle, reader.rest(), 16, 1));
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
        if (call && (call->data.size() == 7 || call->data.size() == 9) && battle.vehicle(call->entity) != kNoUnit
            && attackerIn(battle, *call) != kNoUnit)
            changes.push_back(*call);
    }
    return ofCommonestMethod(changes);
}

void readShots(Battle& battle, const std::vector<Call>& calls)
{
    std::vector<Call> shots;
    std::ranges::copy_if(
        calls, std::back_inserter(shots), [&](const Call& call) { return shotOf(battle, call).has_value(); });
    for (const Call& call : ofCommonestMethod(shots))
        battle.match.inputEvents.push_back({call.tick, *shotOf(battle, call)});
}

void readHits(Battle& battle)
{
    for (const Call& call : healthChanges(battle)) {
        if (call.data.back() == 0)
            battle.match.inputEvents.push_back({call.tick, Hit{battle.vehicle(call.entity), attackerIn(battle, call)}});
    }
}

void readCombat(Battle& battle)
{
    const std::vector<Call> calls = avatarCalls(battle);
    readShots(battle, calls);
    readHits(battle);
    readDeaths(battle, calls);
    if (battle.match.info.recorder == kNoUnit)
        return;
    readAvatarSpots(battle, calls, 11); // Details are 32 bits wide up to 1.0.0,
    readAvatarSpots(battle, calls, 15); // and 64 after.
    readVehicleSpots(battle);
}

} // namespace sightline::wot
