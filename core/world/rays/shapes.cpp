#include "core/world/rays/shapes.h"

#include <map>

namespace sightline {
namespace {

std::optional<Span> unitSphereCrossing(const Vec3& start, const Vec3& step)
{
    const double stepSquared = dot(step, step);
    if (stepSquared == 0)
        return dot(start, start) < 1 ? std::optional(Span{}) : std::nullopt;
    // Working from the nearest point keeps precision when a small shape lies far along the ray.
    const double nearest = -dot(start, step) / stepSquared;
    const Vec3 offset = start + step * nearest;
    const double depthSquared = 1 - dot(offset, offset);
    if (depthSquared <= 0)
        return std::nullopt;
    const double half = std::sqrt(depthSquared / stepSquared);
    const Span span{std::max(0.0, nearest - half), std::min(1.0, nearest + half)};
    return span.enter < span.exit ? std::optional(span) : std::nullopt;
}

/// `fineness` is the most that a metre measures in the frame that `rows` lead to.
Crossings crossingsIn(
    const Bundle& bundle, const Vec3& place, const std::array<Vec3, 3>& rows, double fineness, bool round)
{
    const Vec3 center = place - bundle.corridor.origin;
    const double margin = floatSlack(bundle.corridor.size + roughSize(center)) * fineness;
    if (!(margin < 0.5))
        return {0, bundle.all};
    const Crossings crossings
        = wide::cross(bundle.rays, {floatsOf(center), {floatsOf(rows[0]), floatsOf(rows[1]), floatsOf(rows[2])}, round},
            static_cast<float>(margin));
    return {crossings.surely & bundle.all, crossings.maybe & bundle.all};
}

} // namespace

Volume::Volume(const Box& box, FoliageShape shape)
    : m_center(box.center)
    , m_shape(shape)
{
    const double determinant = box.signedVolume() / 8;
    for (std::size_t axis = 0; axis < 3; ++axis) {
        const Vec3 row = cross(box.axes[(axis + 1) % 3], box.axes[(axis + 2) % 3]) / determinant;
        const double fineness = length(row);
        m_rows[axis] = row * (1 + kTolerance * fineness);
        m_fineness += fineness;
    }
}

std::optional<Span> Volume::crossing(const Segment& ray) const
{
    const Vec3 start = own(ray.from - m_center);
    const Vec3 step = own(ray.step());
    if (m_shape == FoliageShape::Ellipsoid)
        return unitSphereCrossing(start, step);
    Span span;
    const bool inside
        = span.clip(start.x, step.x, -1, 1) && span.clip(start.y, step.y, -1, 1) && span.clip(start.z, step.z, -1, 1);
    return inside ? std::optional(span) : std::nullopt;
}

Crossings Volume::crossedBy(const Bundle& bundle) const
{
    return crossingsIn(bundle, m_center, m_rows, m_fineness, m_shape == FoliageShape::Ellipsoid);
}

bool Volume::mayHoldAStartOf(const Bundle& bundle) const
{
    return std::ranges::any_of(bundle.rays.starts, [&](const wide::Floats& start) {
        const Vec3 place = own(bundle.corridor.origin - m_center + vectorOf(start));
        return std::max({std::abs(place.x), std::abs(place.y), std::abs(place.z)})
            <= 1 + floatSlack(bundle.corridor.size) * m_fineness;
    });
}

Crossings crossingsOf(const Smoke& smoke, const Bundle& bundle)
{
    if (!bundle.corridor.mayTouch(smoke.center, smoke.radius))
        return {};
    const double fineness = 1 / std::max(smoke.radius, kTolerance);
    return crossingsIn(
        bundle, smoke.center, {{{fineness, 0, 0}, {0, fineness, 0}, {0, 0, fineness}}}, 3 * fineness, true);
}

std::optional<Span> crossingOf(const Smoke& smoke, const Segment& ray)
{
    const double radius = smoke.radius - kTolerance;
    return radius > 0 ? unitSphereCrossing((ray.from - smoke.center) / radius, ray.step() / radius) : std::nullopt;
}

std::optional<TriangleHit> hitOf(const std::array<Vec3, 3>& triangle, const Segment& ray)
{
    const Vec3 a = triangle[0] - ray.from;
    const Vec3 b = triangle[1] - ray.from;
    const Vec3 c = triangle[2] - ray.from;
    const Vec3 step = ray.step();
    // Two neighbours compute their shared edge's value from the same products, with opposite signs.
    const std::array sides{dot(step, cross(a, b)), dot(step, cross(b, c)), dot(step, cross(c, a))};
    const auto [least, most] = std::ranges::minmax(sides);
    if (least < 0 && most > 0)
        return std::nullopt;
    const Vec3 normal = normalized(cross(triangle[1] - triangle[0], triangle[2] - triangle[0]));
    const double startHeight = -dot(normal, a);
    const double endHeight = dot(normal, step - a);
    if (!below(std::min(startHeight, endHeight), 0) || atMost(std::max(startHeight, endHeight), 0))
        return std::nullopt;
    const auto passesThrough = [&](std::size_t edge) {
        return std::abs(sides[edge]) <= kTolerance * length(cross(step, triangle[(edge + 1) % 3] - triangle[edge]));
    };
    return TriangleHit{startHeight / (startHeight - endHeight), startHeight < 0,
        passesThrough(0) || passesThrough(1) || passesThrough(2)};
}

Crossings crossingsOf(const std::array<Vec3, 3>& triangle, const Bundle& bundle)
{
    const Vec3 corner = triangle[0] - bundle.corridor.origin;
    const std::array sides{triangle[1] - triangle[0], triangle[2] - triangle[0]};
    const double size = bundle.corridor.size + roughSize(corner) + roughSize(sides[0]) + roughSize(sides[1]);
    const Crossings crossings
        = wide::crossTriangle(bundle.rays, {floatsOf(corner), {floatsOf(sides[0]), floatsOf(sides[1])}},
            static_cast<float>(size), static_cast<float>(floatSlack(size)));
    return {crossings.surely & bundle.all, crossings.maybe & bundle.all};
}

bool isClosed(const Mesh& mesh)
{
    // Exporters repeat a vertex for each face that meets there, so vertices are told apart by place.
    std::map<std::array<double, 3>, std::uint32_t> places;
    std::vector<std::uint32_t> welded;
    welded.reserve(mesh.vertices.size());
    for (const Vec3& vertex : mesh.vertices)
        welded.push_back(places.try_emplace({vertex.x, vertex.y, vertex.z}, places.size()).first->second);
    std::vector<std::pair<std::uint32_t, std::uint32_t>> forward;
    std::vector<std::pair<std::uint32_t, std::uint32_t>> backward;
    for (const auto& triangle : mesh.triangles) {
        for (std::size_t corner = 0; corner < 3; ++corner) {
            forward.emplace_back(welded[triangle[corner]], welded[triangle[(corner + 1) % 3]]);
            backward.emplace_back(forward.back().second, forward.back().first);
        }
    }
    std::ranges::sort(forward);
    std::ranges::sort(backward);
    return forward == backward;
}

} // namespace sightline
