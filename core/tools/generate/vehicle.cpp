#include "core/tools/generate/vehicle.h"

namespace sightline {
namespace {

constexpr double kHullTurnRate = 50; ///< Degrees a second.

constexpr double kAcceleration = 3; ///< Metres a second, each second.
constexpr double kBraking = 7;

double turnedToward(double from, double to, double most)
{
    return from + std::clamp(turnBetween(from, to), -most, most);
}

} // namespace

Vehicle::Vehicle(const Vec3& place, double yaw, double topSpeed, const World& world)
    : m_pose{place, {yaw, 0, 0}, {}, {}, {}}
    , m_topSpeed(topSpeed)
{
    sitOnGround(world);
}

void Vehicle::holdLevel(double height)
{
    m_level = true;
    m_pose.position.z = height;
    m_pose.hull.pitch = m_pose.hull.roll = 0;
}

void Vehicle::turnTo(double bearing, double seconds)
{
    m_speed = 0;
    m_pose.hull.yaw = compassAngle(turnedToward(m_pose.hull.yaw, bearing, kHullTurnRate * seconds));
}

void Vehicle::follow(std::vector<Vec3> way)
{
    m_way = std::move(way);
    m_next = 0;
    while (!arrived() && groundDistance(position(), m_way[m_next]) < 0.05)
        ++m_next;
}

/// Turns the hull along the way, and returns the speed that the way allows.
double Vehicle::steer(double seconds)
{
    constexpr double kPivotBeyond = 25; // Degrees off the way at which it stops to turn on the spot.
    const Vec3 ahead = flat(m_way[m_next] - position());
    const double bearing = bearingOf(ahead);
    m_pose.hull.yaw = compassAngle(turnedToward(m_pose.hull.yaw, bearing, kHullTurnRate * seconds));
    const auto speedWhenOff
        = [&](double degrees) { return m_topSpeed * std::max(0.0, 1 - std::abs(degrees) / kPivotBeyond); };
    const double atCorner = m_next + 1 < m_way.size()
        ? speedWhenOff(turnBetween(bearing, bearingOf(m_way[m_next + 1] - m_way[m_next])) / 2)
        : 0;
    const double uphill = std::clamp(1 - m_pose.hull.pitch / 35, 0.3, 1.0);
    return std::min(speedWhenOff(turnBetween(m_pose.hull.yaw, bearing)) * uphill,
        std::sqrt(atCorner * atCorner + kBraking * length(ahead)));
}

void Vehicle::drive(double seconds, bool halting, const World& world)
{
    if (arrived() || (halting && m_speed == 0)) {
        m_speed = 0;
        return;
    }
    const double allowed = steer(seconds);
    m_speed = std::clamp(
        halting ? 0 : allowed, std::max(0.0, m_speed - 2 * kBraking * seconds), m_speed + kAcceleration * seconds);
    for (double travel = m_speed * seconds; travel > 0 && !arrived();) {
        const Vec3 ahead = flat(m_way[m_next] - position());
        const double step = std::min(travel, length(ahead));
        m_pose.position = position() + normalized(ahead) * step;
        m_next += step == length(ahead) ? 1 : 0;
        travel -= step;
    }
    if (!m_level)
        sitOnGround(world);
}

void Vehicle::sitOnGround(const World& world)
{
    constexpr double kHalfBase = 3;
    constexpr double kHalfTrack = 1.5;
    const auto groundAt = [&](const Vec3& place) {
        if (const auto height = world.groundAt(place.x, place.y))
            return std::isnan(*height) ? m_pose.position.z : *height;
        // A level may have floors in place of terrain.
        const Segment down{{place.x, place.y, m_pose.position.z + 1}, {place.x, place.y, m_pose.position.z - 2}};
        const auto floor = world.trace({.ray = down, .channel = Channel::Shell, .withoutTerrain = true}).blocker;
        return floor && floor->share > 0 ? down.at(floor->share).z : m_pose.position.z;
    };
    m_pose.position.z = groundAt(position());
    const Basis level = basisOf({m_pose.hull.yaw, 0, 0});
    const auto riseAlong
        = [&](const Vec3& half) { return (groundAt(position() + half) - groundAt(position() - half)) / 2; };
    m_pose.hull.pitch = angleOf(riseAlong(level.forward * kHalfBase), kHalfBase);
    m_pose.hull.roll = -angleOf(riseAlong(level.right * kHalfTrack), kHalfTrack);
}

} // namespace sightline
