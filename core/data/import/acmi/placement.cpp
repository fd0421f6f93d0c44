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

constexpr int kAnchorSizes = 5;

/// From 500 m across to the whole earth.
std::array<std::int64_t, 3> squareAt(const std::complex<double>& point, int size)
{
    const double side = 500.0 * (1 << 3 * size);
    return {size, std::llround(point.real() / side), std::llround(point.imag() / side)};
}

} // namespace

void Transform::update(std::string_view text)
{
    const std::array values{&longitude, &latitude, &altitude, &roll, &pitch, &yaw, &u, &v, &heading};
    const auto count = static_cast<std::size_t>(std::ranges::count(text, '|') + 1);
    if (count != 3 && count != 5 && count != 6 && count != 9)
        refuse("T= has {} but must have 3, 5, 6 or 9", counted(count, "field"));
    const std::pair place(longitude, latitude);
    for (std::size_t index = 0; index < count; ++index) {
        const std::string_view field = text.substr(0, text.find('|'));
        text.remove_prefix(std::min(text.size(), field.size() + 1));
        if (trimmed(field).empty())
            continue;
        const auto value = parseNumber(field);
        if (!value || std::abs(*value) > 1e9)
            refuse("T= holds \"{}\", which is not a usable number", field.substr(0, 40));
        *values[count == 5 && index >= 3 ? index + 3 : index] = value;
    }
    // Flat coordinates that a move leaves out altogether are out of date.
    if (count % 3 == 0 && count < 9 && place != std::pair(longitude, latitude))
        u = v = heading = std::nullopt;
    fields = count;
}

Placement::Complex Placement::onPlane(const Transform& transform)
{
    const double longitude = referenceLongitude + *transform.longitude;
    const double latitude = referenceLatitude + *transform.latitude;
    const auto [middle, level] = m_touching ? *m_touching : m_touching.emplace(std::array{longitude, latitude});
    const Vec3 away = onEllipsoid(longitude - middle, latitude) - onEllipsoid(0, level);
    return {away.y, away.z * sinCos(level).cos - away.x * sinCos(level).sin};
}

void Placement::learn(const Transform& transform)
{
    if (!transform.longitude || !transform.latitude || !transform.u || !transform.v)
        return;
    const Anchor anchor{onPlane(transform), {*transform.u, *transform.v}};
    if (m_anchors.empty() && transform.heading && transform.yaw)
        m_convergence = *transform.heading - *transform.yaw;
    for (int size = 0; size < kAnchorSizes && m_anchors.try_emplace(squareAt(anchor.onPlane, size), anchor).second;
        ++size) { }
}

/// By least squares, where the anchors lie far enough apart.
void Placement::settle()
{
    constexpr double kLeastSpread = 200;
    Anchor mean;
    for (const auto& entry : m_anchors)
        mean = {mean.onPlane + entry.second.onPlane / static_cast<double>(m_anchors.size()),
            mean.flat + entry.second.flat / static_cast<double>(m_anchors.size())};
    Complex along;
    double spread = 0;
    for (const auto& entry : m_anchors) {
        along += (entry.second.flat - mean.flat) * std::conj(entry.second.onPlane - mean.onPlane);
        spread += std::norm(entry.second.onPlane - mean.onPlane);
    }
    const SinCos convergence = sinCos(m_convergence.value_or(0));
    m_turnIsKnown = spread > kLeastSpread * kLeastSpread || m_convergence;
    m_turn = spread > kLeastSpread * kLeastSpread ? along / spread : Complex(convergence.cos, -convergence.sin);
}

Vec3 Placement::inFlatWorld(const Complex& point)
{
    if (m_anchors.empty())
        return {point.real(), point.imag(), 0};
    auto anchor = m_anchors.end();
    for (int size = 0; size < kAnchorSizes && anchor == m_anchors.end(); ++size)
        anchor = m_anchors.find(squareAt(point, size));
    const Anchor& nearest = (anchor == m_anchors.end() ? m_anchors.begin() : anchor)->second;
    if (!m_turnIsKnown)
        m_furthestGuess = std::max(m_furthestGuess, std::sqrt(std::norm(point - nearest.onPlane)));
    const Complex flat = nearest.flat + (point - nearest.onPlane) * m_turn;
    return {flat.real(), flat.imag(), 0};
}

Pose Placement::poseOf(const Transform& transform, const std::optional<Pose>& previous)
{
    const bool flatWorld = transform.u && transform.v;
    Pose pose;
    pose.position = flatWorld ? Vec3{*transform.u, *transform.v, 0} : inFlatWorld(onPlane(transform));
    pose.position.z = transform.altitude.value_or(0);
    checkPoint("the position", pose.position);
    pose.hull = {0, transform.pitch.value_or(0), transform.roll.value_or(0)};
    if (flatWorld && transform.heading)
        pose.hull.yaw = *transform.heading;
    else if (transform.yaw)
        pose.hull.yaw = *transform.yaw - angleOf(m_turn.imag(), m_turn.real());
    else if (previous)
        pose.hull.yaw = groundDistance(previous->position, pose.position) > 0
            ? bearingOf(pose.position - previous->position)
            : previous->hull.yaw;
    return pose;
}

} // namespace sightline::acmi
