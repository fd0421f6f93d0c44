// What the kernels share. Highway includes it once for each instruction set, which this guard allows.
#if defined(SIGHTLINE_WIDE_LANES) == defined(HWY_TARGET_TOGGLE)
#ifdef SIGHTLINE_WIDE_LANES
#undef SIGHTLINE_WIDE_LANES
#else
#define SIGHTLINE_WIDE_LANES
#endif

#include "core/world/rays/wide/rays.h"

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace sightline::wide::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using Tag = hn::CappedTag<float, kWidth>;
using Wide = hn::Vec<Tag>;
using Mask = hn::Mask<Tag>;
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

HWY_INLINE Wide lanesAt(const Lanes& lanes, std::size_t first)
{
    return hn::Load(kTag, &lanes[first]);
}

HWY_INLINE Point pointsAt(const Points& points, std::size_t first)
{
    return {lanesAt(points.x, first), lanesAt(points.y, first), lanesAt(points.z, first)};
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

HWY_INLINE float leastOf(Wide values)
{
    return hn::GetLane(hn::MinOfLanes(kTag, values));
}

HWY_INLINE float mostOf(Wide values)
{
    return hn::GetLane(hn::MaxOfLanes(kTag, values));
}

HWY_INLINE RayMask bitsOf(Mask mask)
{
    std::array<std::uint8_t, 8> bytes{};
    hn::StoreMaskBits(kTag, mask, bytes.data());
    return bytes[0] | (kLanes > 8 ? static_cast<RayMask>(bytes[1]) << 8 : 0);
}

} // namespace sightline::wide::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
