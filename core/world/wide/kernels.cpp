#include "core/world/wide/kernels.h"

#include <algorithm>
#include <bit>

// Highway compiles the rest of this file once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/world/wide/kernels.cpp"
#define HWY_DISABLED_TARGETS (HWY_SSSE3 | HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128)
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace sightline::wide::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Tag = hn::CappedTag<float, kFanOut>;
using Wide = hn::Vec<Tag>;
constexpr Tag kTag;
constexpr hn::RebindToSigned<Tag> kWholeTag;
constexpr std::size_t kLanes = hn::MaxLanes(kTag);

struct Point {
    Wide x, y, z;
};

HWY_INLINE Wide all(float value)
{
    return hn::Set(kTag, value);
}

HWY_INLINE Point all(const Floats& point)
{
    return {all(point[0]), all(point[1]), all(point[2])};
}

HWY_INLINE Point pointAt(const std::array<std::array<float, kMostRays>, 3>& points, std::size_t first)
{
    return {hn::Load(kTag, &points[0][first]), hn::Load(kTag, &points[1][first]), hn::Load(kTag, &points[2][first])};
}

HWY_INLINE Point minus(const Point& a, const Point& b)
{
    return {a.x - b.x, a.y - b.y, a.z - b.z};
}

HWY_INLINE Point along(const Point& start, const Point& step, Wide share)
{
    return {hn::MulAdd(step.x, share, start.x), hn::MulAdd(step.y, share, start.y), hn::MulAdd(step.z, share, start.z)};
}

HWY_INLINE Wide dot(const Point& a, const Point& b)
{
    return hn::MulAdd(a.x, b.x, hn::MulAdd(a.y, b.y, a.z * b.z));
}

HWY_INLINE Wide clamped(Wide value, float low, float high)
{
    return hn::Min(hn::Max(value, all(low)), all(high));
}

HWY_INLINE RayMask bitsOf(hn::Mask<Tag> mask)
{
    std::array<std::uint8_t, 8> bytes{};
    hn::StoreMaskBits(kTag, mask, bytes.data());
    return bytes[0] | (kLanes > 8 ? static_cast<RayMask>(bytes[1]) << 8 : 0);
}

/// Whether a plane lies between a segment, given by its middle and its half, and a cube.
HWY_INLINE RayMask apartFromCube(const Point& middle, const Point& half, float size)
{
    const Wide edge = all(size);
    const Point reach{hn::Abs(half.x), hn::Abs(half.y), hn::Abs(half.z)};
    const Wide byFace
        = hn::Max(hn::Abs(middle.x) - reach.x, hn::Max(hn::Abs(middle.y) - reach.y, hn::Abs(middle.z) - reach.z));
    const Wide byEdge = hn::Max(hn::Abs(middle.y * half.z - middle.z * half.y) - edge * (reach.y + reach.z),
        hn::Max(hn::Abs(middle.z * half.x - middle.x * half.z) - edge * (reach.z + reach.x),
            hn::Abs(middle.x * half.y - middle.y * half.x) - edge * (reach.x + reach.y)));
    return bitsOf(hn::Or(byFace > edge, byEdge > all(0)));
}

void searchBlock(const std::vector<std::vector<Spheres>>& levels, std::size_t level, std::uint32_t block,
    const Cone& cone, float perSquare, std::vector<std::uint32_t>& found)
{
    const Spheres& spheres = levels[level][block];
    const Point step = all(cone.step);
    RayMask touched = 0;
    for (std::size_t first = 0; first < kFanOut; first += kLanes) {
        const Point offset = minus(all(cone.from),
            {hn::Load(kTag, &spheres.x[first]), hn::Load(kTag, &spheres.y[first]), hn::Load(kTag, &spheres.z[first])});
        const Wide share = clamped(dot(offset, step) * all(-perSquare), 0, 1);
        const Point aside = along(offset, step, share);
        const Wide radius = hn::Load(kTag, &spheres.radius[first]);
        const Wide reach = hn::MulAdd(radius, all(cone.swell), hn::MulAdd(share, all(cone.widening), all(cone.radius)));
        touched |= bitsOf(hn::And(dot(aside, aside) <= reach * reach, radius >= all(0))) << first;
    }
    for (; touched != 0; touched &= touched - 1) {
        const auto number = static_cast<std::uint32_t>(block * kFanOut + std::countr_zero(touched));
        if (level + 1 == levels.size())
            found.push_back(number);
        else
            searchBlock(levels, level + 1, number, cone, perSquare, found);
    }
}

void searchSpheres(const std::vector<std::vector<Spheres>>& levels, const Cone& cone, std::vector<std::uint32_t>& found)
{
    const float square = cone.step[0] * cone.step[0] + cone.step[1] * cone.step[1] + cone.step[2] * cone.step[2];
    searchBlock(levels, 0, 0, cone, 1 / std::max(square, 1e-12F), found);
}

HWY_INLINE Point inFrameOf(const Shape& shape, const Point& point)
{
    const Point offset = minus(point, all(shape.center));
    return {dot(all(shape.rows[0]), offset), dot(all(shape.rows[1]), offset), dot(all(shape.rows[2]), offset)};
}

Crossings cross(const Rays& rays, const Shape& shape, float margin)
{
    Crossings crossings;
    for (std::size_t first = 0; first < rays.count; first += kLanes) {
        const Point start = inFrameOf(shape, pointAt(rays.from, first));
        const Point step = minus(inFrameOf(shape, pointAt(rays.to, first)), start);
        if (shape.round) {
            const Wide share = clamped(hn::Neg(dot(start, step)) / hn::Max(dot(step, step), all(1e-20F)), 0, 1);
            const Point nearest = along(start, step, share);
            const Wide square = dot(nearest, nearest);
            crossings.inside |= bitsOf(square < all((1 - margin) * (1 - margin))) << first;
            crossings.outside |= bitsOf(square > all((1 + margin) * (1 + margin))) << first;
        } else {
            const Point middle = along(start, step, all(0.5F));
            const Point half = minus(middle, start);
            crossings.inside |= (~apartFromCube(middle, half, 1 - margin) & ((1U << kLanes) - 1)) << first;
            crossings.outside |= apartFromCube(middle, half, 1 + margin) << first;
        }
    }
    return crossings;
}

void sweepEdges(const Ground& ground, const std::array<EdgeRun, 3>& runs, float height, float rise, Lowest& lowest)
{
    Wide least = all(lowest.clearance);
    Wide leastShare = all(lowest.share);
    auto known = least == least;
    for (const EdgeRun& run : runs) {
        for (std::int32_t first = 0; first < run.count; first += kLanes) {
            // Spare lanes repeat the last edge.
            const auto edge = hn::Min(hn::Iota(kWholeTag, first), hn::Set(kWholeTag, run.count - 1));
            const Wide steps = hn::ConvertTo(kTag, edge);
            const Wide place = hn::MulAdd(steps, all(run.alongStep), all(run.along));
            const Wide sample = hn::Floor(place);
            const auto index = hn::Set(kWholeTag, run.index) + edge * hn::Set(kWholeTag, run.indexStep)
                + hn::ConvertTo(kWholeTag, sample) * hn::Set(kWholeTag, run.stride);
            const Wide near = hn::GatherIndex(kTag, ground.heights, index);
            const Wide far = hn::GatherIndex(kTag, ground.heights + run.stride, index);
            const Wide share = hn::MulAdd(steps, all(run.shareStep), all(run.share));
            const Wide clearance
                = hn::MulAdd(share, all(rise), all(height)) - hn::MulAdd(far - near, place - sample, near);
            known = hn::And(known, clearance == clearance);
            const auto lower = clearance < least;
            least = hn::IfThenElse(lower, clearance, least);
            leastShare = hn::IfThenElse(lower, share, leastShare);
        }
    }
    const Wide leastOfAll = hn::MinOfLanes(kTag, least);
    lowest = {hn::GetLane(leastOfAll),
        hn::GetLane(hn::MaxOfLanes(kTag, hn::IfThenElseZero(least == leastOfAll, leastShare))),
        !hn::AllTrue(kTag, known)};
}

RayMask buried(const Ground& ground, const Rays& rays, const Floats& offset, float perCell, float share, float margin)
{
    constexpr float kRim = 1.01F; // The spare sample, and a little for rounding.
    RayMask under = 0;
    for (std::size_t first = 0; first < rays.count; first += kLanes) {
        const Point start = pointAt(rays.from, first);
        const Point point = along(start, minus(pointAt(rays.to, first), start), all(share));
        const Wide x = hn::MulAdd(point.x, all(perCell), all(offset[0]));
        const Wide y = hn::MulAdd(point.y, all(perCell), all(offset[1]));
        const Wide east = clamped(x, kRim, static_cast<float>(ground.columns - 1) - kRim);
        const Wide north = clamped(y, kRim, static_cast<float>(ground.rows - 1) - kRim);
        const auto index
            = hn::ConvertTo(kWholeTag, north) * hn::Set(kWholeTag, ground.columns) + hn::ConvertTo(kWholeTag, east);
        const Wide across = east - hn::Floor(east);
        const Wide up = north - hn::Floor(north);
        const auto toCorner
            = hn::ConvertTo(kWholeTag, hn::IfThenElse(across >= up, all(1), all(static_cast<float>(ground.columns))));
        const Wide begin = hn::GatherIndex(kTag, ground.heights, index);
        const Wide corner = hn::GatherIndex(kTag, ground.heights, index + toCorner);
        const Wide end = hn::GatherIndex(kTag, ground.heights + ground.columns + 1, index);
        const Wide level = begin + hn::Max(across, up) * (corner - begin) + hn::Min(across, up) * (end - corner);
        under |= bitsOf(hn::And(hn::And(x == east, y == north), point.z + all(offset[2] + margin) < level)) << first;
    }
    return under;
}

} // namespace
} // namespace sightline::wide::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sightline::wide {

HWY_EXPORT(searchSpheres);
HWY_EXPORT(cross);
HWY_EXPORT(sweepEdges);
HWY_EXPORT(buried);

void searchSpheres(const std::vector<std::vector<Spheres>>& levels, const Cone& cone, std::vector<std::uint32_t>& found)
{
    HWY_DYNAMIC_DISPATCH(searchSpheres)(levels, cone, found);
}

Crossings cross(const Rays& rays, const Shape& shape, float margin)
{
    return HWY_DYNAMIC_DISPATCH(cross)(rays, shape, margin);
}

void sweepEdges(const Ground& ground, const std::array<EdgeRun, 3>& runs, float height, float rise, Lowest& lowest)
{
    HWY_DYNAMIC_DISPATCH(sweepEdges)(ground, runs, height, rise, lowest);
}

RayMask buried(const Ground& ground, const Rays& rays, const Floats& offset, float perCell, float share, float margin)
{
    return HWY_DYNAMIC_DISPATCH(buried)(ground, rays, offset, perCell, share, margin);
}

} // namespace sightline::wide
#endif
