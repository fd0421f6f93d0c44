#include "tests/core/world/rays/reference.h"

namespace sightline {
namespace {

using Wide = long double;

Wide determinantOf(const Vec3& a, const Vec3& b, const Vec3& c)
{
    return a.x * (Wide{b.y} * c.z - Wide{b.z} * c.y) - b.x * (Wide{a.y} * c.z - Wide{a.z} * c.y)
        + c.x * (Wide{a.y} * b.z - Wide{a.z} * b.y);
}

/// The amounts of a, b and c that add up to `sum`, by Cramer's rule.
std::array<Wide, 3> amountsOf(const Vec3& a, const Vec3& b, const Vec3& c, const Vec3& sum)
{
    const Wide whole = determinantOf(a, b, c);
    return {determinantOf(sum, b, c) / whole, determinantOf(a, sum, c) / whole, determinantOf(a, b, sum) / whole};
}

std::optional<double> pierces(const Segment& ray, const Vec3& a, const Vec3& b, const Vec3& c)
{
    const auto [u, v, share] = amountsOf(b - a, c - a, ray.from - ray.to, ray.from - a);
    return u >= 0 && v >= 0 && u + v <= 1 && share >= 0 && share <= 1 ? std::optional(static_cast<double>(share))
                                                                      : std::nullopt;
}

std::optional<double> enters(const Segment& ray, const Box& box, bool round)
{
    const auto start = amountsOf(box.axes[0], box.axes[1], box.axes[2], ray.from - box.center);
    const auto step = amountsOf(box.axes[0], box.axes[1], box.axes[2], ray.step());
    const auto product = [](const auto& a, const auto& b) { return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]; };
    std::vector<Wide> candidates{0};
    if (round)
        candidates.push_back((-product(start, step)
                                 - std::sqrt(product(start, step) * product(start, step)
                                     - product(step, step) * (product(start, start) - 1)))
            / product(step, step));
    for (std::size_t axis = 0; axis < 3 && !round; ++axis)
        candidates.push_back((std::copysign(Wide{1}, -step[axis]) - start[axis]) / step[axis]);
    for (const Wide share : candidates) {
        const std::array point{start[0] + share * step[0], start[1] + share * step[1], start[2] + share * step[2]};
        const Wide size
            = round ? product(point, point) : std::max({std::abs(point[0]), std::abs(point[1]), std::abs(point[2])});
        if (share >= 0 && share <= 1 && size <= 1 + 1e-11L)
            return static_cast<double>(share);
    }
    return std::nullopt;
}

/// Where the ray first lies over the triangle, seen from above, and where it first lies under it.
void traceGroundTriangle(const Segment& ray, const Vec3& a, const Vec3& b, const Vec3& c, Trace& trace)
{
    const auto start = amountsOf(flat(b - a), flat(c - a), {0, 0, 1}, flat(ray.from - a));
    const auto step = amountsOf(flat(b - a), flat(c - a), {0, 0, 1}, flat(ray.step()));
    Wide first = 0;
    Wide last = 1;
    const auto keepPositive = [&](Wide value, Wide slope) {
        first = slope > 0 ? std::max(first, -value / slope) : first;
        last = slope < 0 ? std::min(last, -value / slope) : last;
    };
    keepPositive(start[0], step[0]);
    keepPositive(start[1], step[1]);
    keepPositive(1 - start[0] - start[1], -step[0] - step[1]);
    const bool known = !std::isnan(a.z + b.z + c.z);
    if (known)
        keepPositive(a.z + start[0] * (b.z - a.z) + start[1] * (c.z - a.z) - ray.from.z,
            step[0] * (b.z - a.z) + step[1] * (c.z - a.z) - ray.step().z);
    if (first < last)
        keepNearer(known ? trace.blocker : trace.doubt,
            {known ? ObstacleKind::Terrain : ObstacleKind::UnknownGround, 0, static_cast<double>(first)});
}

} // namespace

Trace referenceTrace(const Map& map, const Segment& ray, Tick tick)
{
    Trace trace;
    for (const TerrainTile& tile : map.terrain) {
        const auto sample = [&](std::uint32_t x, std::uint32_t y) {
            return tile.origin + Vec3{x * tile.cell, y * tile.cell, tile.heights->at(x, y)};
        };
        for (std::uint32_t y = 0; y + 1 < tile.heights->rows; ++y) {
            for (std::uint32_t x = 0; x + 1 < tile.heights->columns; ++x) {
                traceGroundTriangle(ray, sample(x, y), sample(x + 1, y), sample(x + 1, y + 1), trace);
                traceGroundTriangle(ray, sample(x, y), sample(x, y + 1), sample(x + 1, y + 1), trace);
            }
        }
    }
    for (std::uint32_t index = 0; index < map.solids.size(); ++index) {
        const Solid& solid = map.solids[index];
        const auto hit = [&](std::optional<double> share) {
            if (share && tick >= solid.appears)
                keepNearer(solid.approximate ? trace.doubt : trace.blocker, {ObstacleKind::Solid, index, *share});
        };
        if (!solid.mesh) {
            hit(enters(ray, solid.box, false));
            continue;
        }
        for (const auto& [a, b, c] : solid.mesh->triangles)
            hit(pierces(ray, solid.mesh->vertices[a], solid.mesh->vertices[b], solid.mesh->vertices[c]));
    }
    for (std::uint32_t index = 0; index < map.foliage.size(); ++index) {
        if (const auto share = enters(ray, map.foliage[index].box, map.foliage[index].shape == FoliageShape::Ellipsoid))
            trace.foliage.push_back({index, {*share, 1}});
    }
    std::ranges::stable_sort(trace.foliage, {}, [](const FoliageCrossing& crossing) { return crossing.span.enter; });
    return trace;
}

} // namespace sightline
