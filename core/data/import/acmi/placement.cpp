#include "core/data/import/acmi/placement.h"

#include "core/data/replay/fields.h"

namespace sightline::acmi {
namespace {

/// On the WGS 84 ellipsoid, from the earth's centre: toward longitude 0, toward longitude 90, and north.
Vec3 onEllipsoid(double longitude, double latitude)
{
    constexpr double kEquatorRadius = 6378137;
    constexpr double kEccentricitySquared = 0.00669437999014;
    const SinCos round = sinCos(longitude);
    const SinCos up = sinCos(latitude);
    const double radius = kEquatorRadius / std::sqrt(1 - kEccentricitySquared * up.sin * up.sin);
    return Vec3{up.cos * round.cos, up.cos * round.sin, up.sin * (1 - kEccentricitySquared)} * radius;
}

} // namespace

void Transform::update(std::string_view text)
{
    const std::array fields{&longitude, &latitude, &altitude, &roll, &pitch, &yaw, &u, &v, &heading};
    const auto count = static_cast<std::size_t>(std::ranges::count(text, '|') + 1);
    if (count != 3 && count != 5 && count != 6 && count != 9)
        refuse("T= has {} but must have 3, 5, 6 or 9", counted(count, "field"));
    for (std::size_t index = 0; index < count; ++index) {
        const std::string_view field = text.substr(0, text.find('|'));
        text.remove_prefix(std::min(text.size(), field.size() + 1));
        if (trimmed(field).empty())
            continue;
        const auto value = parseNumber(field);
        if (!value || std::abs(*value) > 1e9)
            refuse("T= holds \"{}\", which is not a usable number", field.substr(0, 40));
        *fields[count == 5 && index >= 3 ? index + 3 : index] = value;
    }
}

Vec3 Placement::onPlane(double longitude, double latitude)
{
    const auto [middle, level] = m_touching ? *m_touching : m_touching.emplace(std::array{longitude, latitude});
    const Vec3 away = onEllipsoid(longitude - middle, latitude) - onEllipsoid(0, level);
    return {away.y, away.z * sinCos(level).cos - away.x * sinCos(level).sin, 0};
}

Pose Placement::poseOf(const Transform& transform, const std::optional<Pose>& previous)
{
    const bool flatWorld = transform.u && transform.v;
    Pose pose;
    pose.position = flatWorld
        ? Vec3{*transform.u, *transform.v, 0}
        : onPlane(referenceLongitude + *transform.longitude, referenceLatitude + *transform.latitude);
    pose.position.z = transform.altitude.value_or(0);
    checkPoint("the position", pose.position);
    pose.hull = {0, transform.pitch.value_or(0), transform.roll.value_or(0)};
    if (const auto yaw = flatWorld && transform.heading ? transform.heading : transform.yaw)
        pose.hull.yaw = *yaw;
    else if (previous)
        pose.hull.yaw = groundDistance(previous->position, pose.position) > 0
            ? bearingOf(pose.position - previous->position)
            : previous->hull.yaw;
    return pose;
}

} // namespace sightline::acmi
