#include "core/data/match/track.h"

namespace sightline {
namespace {

constexpr std::int32_t kFullTurn = 360'000;

/// As std::llround, without the call.
std::int64_t nearestWhole(double value)
{
    constexpr double kJustUnderHalf = 0.49999999999999994;
    return static_cast<std::int64_t>(value + std::copysign(kJustUnderHalf, value));
}

/// Millidegrees, from `lowest` up to a full turn more.
std::int32_t storedAngle(double degrees, std::int32_t lowest)
{
    const auto rounded
        = static_cast<std::int32_t>(nearestWhole((std::abs(degrees) < 360 ? degrees : std::fmod(degrees, 360)) * 1000));
    return (rounded - lowest + 2 * kFullTurn) % kFullTurn + lowest;
}

double mixAngles(double from, double to, double share)
{
    return from + turnBetween(from, to) * share;
}

Look lookOf(const Pose& pose)
{
    return pose.look ? *pose.look : Look{bearingOf(pose.gaze()), elevationOf(pose.gaze())};
}

} // namespace

Vec3 Pose::gaze() const
{
    return look ? directionOf(look->bearing, look->elevation)
                : basisOf(hull)(directionOf(turret.value_or(0), gun.value_or(0)));
}

PoseSample PoseSample::of(Tick tick, const Pose& pose)
{
    constexpr std::int32_t kLowestSigned = 1 - kFullTurn / 2;
    PoseSample sample;
    sample.tick = tick;
    sample.millimetres = {nearestWhole(pose.position.x * 1000), nearestWhole(pose.position.y * 1000),
        nearestWhole(pose.position.z * 1000)};
    sample.millidegrees = {storedAngle(pose.hull.yaw, 0), storedAngle(pose.hull.pitch, kLowestSigned),
        storedAngle(pose.hull.roll, kLowestSigned), storedAngle(pose.turret.value_or(0), kLowestSigned),
        storedAngle(pose.gun.value_or(0), kLowestSigned)};
    sample.lightMillionths = static_cast<std::int32_t>(nearestWhole(pose.light.value_or(0) * 1e6));
    sample.flags = (pose.turret ? HasTurret : 0) | (pose.gun ? HasGun : 0) | (pose.light ? HasLight : 0);
    if (pose.look) {
        sample.flags |= HasLook;
        sample.millidegrees[5] = storedAngle(pose.look->bearing, 0);
        sample.millidegrees[6] = storedAngle(pose.look->elevation, kLowestSigned);
    }
    return sample;
}

PoseSample PoseSample::absentFrom(Tick tick)
{
    PoseSample sample;
    sample.tick = tick;
    sample.flags = Absent;
    return sample;
}

Pose PoseSample::pose() const
{
    const auto metres = [&](std::size_t axis) { return static_cast<double>(millimetres[axis]) / 1000; };
    const auto degrees = [&](std::size_t angle) { return millidegrees[angle] / 1000.0; };
    const auto recorded
        = [&](Flag flag, double value) { return (flags & flag) != 0 ? std::optional(value) : std::nullopt; };
    return {{metres(0), metres(1), metres(2)}, {degrees(0), degrees(1), degrees(2)}, recorded(HasTurret, degrees(3)),
        recorded(HasGun, degrees(4)), recorded(HasLight, lightMillionths / 1e6),
        (flags & HasLook) != 0 ? std::optional(Look{degrees(5), degrees(6)}) : std::nullopt};
}

std::optional<Vec3> PoseSample::velocity() const
{
    const auto& [x, y, z] = millimetresASecond;
    return (flags & HasVelocity) != 0 ? std::optional(Vec3{x / 1000.0, y / 1000.0, z / 1000.0}) : std::nullopt;
}

void PoseSample::setVelocity(const Vec3& velocity)
{
    constexpr double kFastest = 2e6;
    const auto stored = [&](double speed) {
        return static_cast<std::int32_t>(nearestWhole(std::clamp(speed, -kFastest, kFastest) * 1000));
    };
    millimetresASecond = {stored(velocity.x), stored(velocity.y), stored(velocity.z)};
    flags |= HasVelocity;
}

void Track::settle()
{
    if (!std::ranges::is_sorted(samples, {}, &PoseSample::tick))
        std::ranges::stable_sort(samples, {}, &PoseSample::tick);
    const auto supersedes
        = [](const PoseSample& a, const PoseSample& b) { return a.tick == b.tick && a.absent() == b.absent(); };
    if (std::ranges::adjacent_find(samples, supersedes) != samples.end())
        samples.erase(samples.begin(), std::unique(samples.rbegin(), samples.rend(), supersedes).base());
}

void Track::markSpawn(Tick tick)
{
    const auto next = std::find_if_not(std::ranges::lower_bound(samples, tick, {}, &PoseSample::tick), samples.end(),
        [](const PoseSample& sample) { return sample.absent(); });
    if (next != samples.end())
        next->flags |= PoseSample::Spawned;
}

std::size_t Track::countThrough(Tick tick) const
{
    return static_cast<std::size_t>(std::ranges::upper_bound(samples, tick, {}, &PoseSample::tick) - samples.begin());
}

std::optional<Pose> Track::poseAt(Tick tick, std::size_t count) const
{
    if (count == 0 || samples[count - 1].absent())
        return std::nullopt;
    const PoseSample& earlier = samples[count - 1];
    Pose pose = earlier.pose();
    if (!interpolates(tick, count))
        return pose;

    const Pose next = samples[count].pose();
    const double share = static_cast<double>(tick - earlier.tick) / (samples[count].tick - earlier.tick);
    if (pose.look || next.look) {
        const Look from = lookOf(pose);
        const Look to = lookOf(next);
        pose.look = {
            compassAngle(mixAngles(from.bearing, to.bearing, share)), mixAngles(from.elevation, to.elevation, share)};
    }
    pose.position = mix(pose.position, next.position, share);
    pose.hull = {compassAngle(mixAngles(pose.hull.yaw, next.hull.yaw, share)),
        mixAngles(pose.hull.pitch, next.hull.pitch, share), mixAngles(pose.hull.roll, next.hull.roll, share)};
    if (pose.turret || next.turret)
        pose.turret = mixAngles(pose.turret.value_or(0), next.turret.value_or(0), share);
    if (pose.gun || next.gun)
        pose.gun = mixAngles(pose.gun.value_or(0), next.gun.value_or(0), share);
    if (pose.light && next.light)
        pose.light = *pose.light + (*next.light - *pose.light) * share;
    return pose;
}

} // namespace sightline
