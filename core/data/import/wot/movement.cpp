#include "core/data/import/wot/battle.h"
#include "core/foundation/bytes.h"

namespace sightline::wot {
namespace {

constexpr std::uint32_t kPropertyPacket = 0x07;
constexpr std::uint32_t kPosePacket = 0x0A;
constexpr std::size_t kPoseBytes = 37;

std::optional<Call> twoByteProperty(const Battle& battle, const Packet& packet)
{
    const auto call = packet.type == kPropertyPacket ? callOf(battle, packet) : std::nullopt;
    return call && call->data.size() == 2 && battle.vehicle(call->entity) != kNoUnit ? call : std::nullopt;
}

/// Guns move all the time, so theirs is the property that changes most.
std::optional<std::uint32_t> gunProperty(const Battle& battle)
{
    std::vector<Call> updates;
    for (const Packet& packet : battle.packets) {
        if (const auto update = twoByteProperty(battle, packet))
            updates.push_back(*update);
    }
    return commonestId(updates);
}

/// Ten bits for the turret, and six that place the gun between its vehicle's own limits.
void pointGun(Pose& pose, std::optional<std::uint16_t> packed)
{
    pose.turret = packed ? std::optional((*packed >> 6) * 360.0 / 1024 - 180) : std::nullopt;
    pose.gun = packed ? std::optional<double>(*packed & 63) : std::nullopt;
}

std::optional<Pose> poseOf(std::string_view payload)
{
    constexpr double kDegrees = 1 / kRadiansPerDegree;
    if (payload.size() < sizeof(std::uint32_t) + kPoseBytes)
        return std::nullopt;
    ByteReader reader(payload.substr(payload.size() - kPoseBytes));
    const auto [position, error, angles] = reader.read<std::array<std::array<float, 3>, 3>>();
    if (!isPlausible(vectorOf(position)) || !isPlausible(vectorOf(angles)))
        return std::nullopt;
    return Pose{vectorOf(position), {angles[0] * kDegrees, -angles[1] * kDegrees, -angles[2] * kDegrees}, {}, {}, {}};
}

/// A vehicle enters the client a little before its first pose, with a position whose offset depends on the version.
/// The right one is known by lying next to that pose.
std::optional<Vec3> entryPosition(std::string_view payload, const Pose& first)
{
    constexpr double kFurthestDrive = 8;
    for (const std::size_t offset : {14, 18}) {
        if (payload.size() < offset + 3 * sizeof(float))
            break;
        const Vec3 position = vectorOf(ByteReader(payload.substr(offset)).read<std::array<float, 3>>());
        if (distance(position, first.position) < kFurthestDrive)
            return position;
    }
    return std::nullopt;
}

} // namespace

void readMovement(Battle& battle)
{
    const auto gun = gunProperty(battle);
    std::vector<std::optional<std::uint16_t>> guns(battle.match.units.size());
    std::vector<const Packet*> entries(battle.match.units.size());
    for (const Packet& packet : battle.packets) {
        if (packet.payload.size() < sizeof(std::uint32_t))
            continue;
        const UnitIndex unit = battle.vehicle(ByteReader(packet.payload).read<std::uint32_t>());
        if (unit == kNoUnit)
            continue;
        std::vector<PoseSample>& samples = battle.match.tracks[unit].samples;
        const bool present = !samples.empty() && !samples.back().absent();
        const Tick tick = battle.tickOf(packet);
        if (packet.type == kEnterPacket) {
            entries[unit] = &packet;
        } else if (packet.type == kLeavePacket) {
            entries[unit] = nullptr;
            guns[unit].reset();
            if (present)
                samples.push_back(PoseSample::absentFrom(tick));
        } else if (auto pose = packet.type == kPosePacket ? poseOf(packet.payload) : std::nullopt) {
            pointGun(*pose, guns[unit]);
            const Packet* entry = std::exchange(entries[unit], nullptr);
            if (const auto entered = entry != nullptr && !present ? entryPosition(entry->payload, *pose) : std::nullopt)
                samples.push_back(
                    PoseSample::of(battle.tickOf(*entry), {*entered, pose->hull, pose->turret, pose->gun, {}}));
            samples.push_back(PoseSample::of(tick, *pose));
        } else if (const auto update = twoByteProperty(battle, packet); update && update->id == gun) {
            guns[unit] = ByteReader(update->data).read<std::uint16_t>();
            if (present && samples.back().tick == tick) {
                Pose turned = samples.back().pose();
                pointGun(turned, guns[unit]);
                samples.back() = PoseSample::of(tick, turned);
            }
        }
    }
}

} // namespace sightline::wot
