#include "core/world/rays/bundle.h"

#include <algorithm>

namespace sightline {
namespace {

/// The level direction from a start to the origin.
std::pair<float, float> aheadFrom(const wide::Floats& start)
{
    const float square = start[0] * start[0] + start[1] * start[1];
    if (square < 1e-12F)
        return {1, 0};
    const float factor = -1 / std::sqrt(square);
    return {start[0] * factor, start[1] * factor};
}

wide::Floats seenAlong(float aheadX, float aheadY, const wide::Floats& point)
{
    return {point[0] * aheadX + point[1] * aheadY, point[1] * aheadX - point[0] * aheadY, point[2]};
}

wide::Corridor corridorBetween(float aheadX, float aheadY, const wide::Extent& from, const wide::Extent& to)
{
    const auto bandOf = [&](std::size_t axis) {
        const float middle = (from.low[axis] + from.high[axis]) / 2;
        const float half = from.high[axis] - middle;
        return wide::Corridor::Band{
            middle, (to.low[axis] + to.high[axis]) / 2 - middle, half, (to.high[axis] - to.low[axis]) / 2 - half};
    };
    const wide::Corridor::Band along = bandOf(0);
    return {aheadX, aheadY, std::min(from.low[0], to.low[0]), std::max(from.high[0], to.high[0]), along.middle,
        1 / std::max(along.drift, 1e-9F), along.half + std::max(along.widening, 0.0F), bandOf(1), bandOf(2)};
}

float sizeOf(const wide::Extent& extent)
{
    float size = 0;
    for (std::size_t axis = 0; axis < 3; ++axis)
        size += std::max(-extent.low[axis], extent.high[axis]);
    return size;
}

} // namespace

Corridor Corridor::of(const Segment& ray)
{
    const auto [x, y, z] = floatsOf(ray.step());
    const float length = std::sqrt(x * x + y * y);
    const float perLength = 1 / std::max(length, 1e-6F);
    const bool upright = length < 1e-6F;
    return {ray.to, roughSize(ray.step()),
        {upright ? 1 : x * perLength, upright ? 0 : y * perLength, -length, 0, -length, perLength, 0, {},
            {-z, z, 0, 0}}};
}

bool Corridor::mayTouch(const Vec3& center, double radius) const
{
    const Vec3 offset = center - origin;
    const auto& [middle, drift, half, widening] = shape.across;
    const double reach = radius + floatSlack(size + roughSize(offset)) + std::abs(drift) + half + std::abs(widening);
    return std::abs(offset.y * shape.aheadX - offset.x * shape.aheadY - middle) <= reach;
}

Bundle::Bundle(const Vec3& origin, const wide::Rays& given, double looseness)
    : rays(given)
    , all(((RayMask{1} << rays.endCount) - 1) * (rays.startCount == 1 ? 1 : 1 + (RayMask{1} << wide::kWidth)))
{
    const auto [aheadX, aheadY] = aheadFrom(rays.starts[0]);
    wide::Extent from{seenAlong(aheadX, aheadY, rays.starts[0]), seenAlong(aheadX, aheadY, rays.starts[1])};
    for (std::size_t axis = 0; axis < 3; ++axis) {
        const float one = from.low[axis];
        from.low[axis] = std::min(one, from.high[axis]);
        from.high[axis] = std::max(one, from.high[axis]);
    }
    const wide::Extent to = wide::extentOf(rays.ends, aheadX, aheadY);
    corridor = {origin, sizeOf(from) + sizeOf(to) + looseness, corridorBetween(aheadX, aheadY, from, to)};
}

Bundle Bundle::between(std::span<const Vec3> starts, std::span<const Vec3> ends)
{
    const Vec3& origin = ends[ends.size() / 2];
    wide::Rays rays{
        {}, {floatsOf(starts.front() - origin), floatsOf(starts.back() - origin)}, starts.size(), ends.size()};
    for (std::size_t lane = 0; lane < wide::kWidth; ++lane)
        rays.ends.set(lane, floatsOf(ends[std::min(lane, ends.size() - 1)] - origin));
    return {origin, rays, 0};
}

} // namespace sightline
