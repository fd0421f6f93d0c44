#include "core/world/rays/wide/objects.h"

#include <algorithm>
#include <cmath>
#include <numeric>

// Highway compiles the rest of this file once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/world/rays/wide/objects.cpp"
#include <hwy/foreach_target.h>

#include "core/world/rays/wide/lanes-inl.h"

#include <hwy/contrib/math/math-inl.h>

HWY_BEFORE_NAMESPACE();
namespace sightline::wide::HWY_NAMESPACE {
namespace {

HWY_INLINE void turn(Wide& one, Wide& other, Wide sine, Wide cosine)
{
    const Wide turned = hn::MulAdd(one, cosine, other * sine);
    other = hn::NegMulAdd(one, sine, other * cosine);
    one = turned;
}

void place(const std::array<const MountedPoints*, 2>& mounted, const Lanes& radians, std::array<Points, 2>& placed)
{
    alignas(64) Lanes sines;
    alignas(64) Lanes cosines;
    for (std::size_t first = 0; first < kWidth; first += kLanes) {
        hn::Store(hn::Sin(kTag, hn::LoadU(kTag, &radians[first])), kTag, &sines[first]);
        hn::Store(hn::Cos(kTag, hn::LoadU(kTag, &radians[first])), kTag, &cosines[first]);
    }
    for (std::size_t vehicle = 0; vehicle < mounted.size(); ++vehicle) {
        const float* sine = &sines[vehicle * kWidth / 2];
        const float* cosine = &cosines[vehicle * kWidth / 2];
        for (std::size_t first = 0; first < kWidth; first += kLanes) {
            auto [x, y, z] = pointsAt(mounted[vehicle]->offsets, first);
            const Wide onGun = lanesAt(mounted[vehicle]->onGun, first);
            const Wide onTurret = lanesAt(mounted[vehicle]->onTurret, first);
            turn(z, y, onGun * all(sine[4]), hn::MulAdd(onGun, all(cosine[4] - 1), all(1)));
            turn(x, y, onTurret * all(sine[3]), hn::MulAdd(onTurret, all(cosine[3] - 1), all(1)));
            z = hn::MulAdd(onGun, all(mounted[vehicle]->gunHeight), z);
            turn(x, z, all(sine[2]), all(cosine[2]));
            turn(z, y, all(sine[1]), all(cosine[1]));
            turn(x, y, all(sine[0]), all(cosine[0]));
            hn::Store(x, kTag, &placed[vehicle].x[first]);
            hn::Store(y, kTag, &placed[vehicle].y[first]);
            hn::Store(z, kTag, &placed[vehicle].z[first]);
        }
    }
}

HWY_INLINE Point inFrameOf(float aheadX, float aheadY, const Point& point)
{
    Point own = point;
    turn(own.x, own.y, all(aheadY), all(aheadX));
    return own;
}

Extent extentOf(const Points& points, float aheadX, float aheadY)
{
    Point low = inFrameOf(aheadX, aheadY, pointsAt(points, 0));
    Point high = low;
    for (std::size_t first = kLanes; first < kWidth; first += kLanes) {
        const Point own = inFrameOf(aheadX, aheadY, pointsAt(points, first));
        low = {hn::Min(low.x, own.x), hn::Min(low.y, own.y), hn::Min(low.z, own.z)};
        high = {hn::Max(high.x, own.x), hn::Max(high.y, own.y), hn::Max(high.z, own.z)};
    }
    return {{leastOf(low.x), leastOf(low.y), leastOf(low.z)}, {mostOf(high.x), mostOf(high.y), mostOf(high.z)}};
}

/// A ray can meet a cylinder at a share that is up to `blur` from that of the cylinder's middle.
HWY_INLINE Mask isWithin(const Corridor::Band& band, Wide place, Wide size, Wide share, Wide blur)
{
    const Wide half = hn::MulAdd(share, all(band.widening), size + all(band.half));
    return hn::Abs(place - hn::MulAdd(share, all(band.drift), all(band.middle)))
        <= hn::MulAdd(blur, all(std::abs(band.drift) + std::abs(band.widening)), half);
}

/// For each eight bits, the places of those that are set.
alignas(32) constexpr auto kSetBits = [] {
    std::array<std::array<std::int32_t, 8>, 256> table{};
    for (std::size_t bits = 0; bits < table.size(); ++bits) {
        for (int bit = 0, count = 0; bit < 8; ++bit) {
            if ((bits >> bit & 1) != 0)
                table[bits][count++] = bit;
        }
    }
    return table;
}();

/// Lists `first` plus each lane that is set, and may write a vector's worth past them. Below AVX-512, Highway's own
/// Compress copies its table to the stack on every call, which took most of a search's time.
HWY_INLINE std::size_t listLanes(Mask mask, std::int32_t first, std::int32_t* list)
{
    if constexpr (kLanes > 8) {
        hn::StoreU(hn::Compress(hn::Iota(kWholeTag, 0) + hn::Set(kWholeTag, first), hn::RebindMask(kWholeTag, mask)),
            kWholeTag, list);
        return hn::CountTrue(kTag, mask);
    }
    const RayMask bits = bitsOf(mask);
    hn::StoreU(hn::Load(kWholeTag, kSetBits[bits].data()) + hn::Set(kWholeTag, first), kWholeTag, list);
    return hwy::PopCount(bits);
}

/// Level by level, so that no branch depends on a single test. Returns how many it left in `list`.
std::size_t searchLevels(const std::vector<std::vector<Cylinders>>& levels, const Corridor& given, const Floats& origin,
    float margin, std::int32_t*& list, std::int32_t* next)
{
    // Copies, which the stores below cannot be feared to change.
    const Corridor corridor = given;
    std::int32_t* open = list;

    const Point shift = all(origin);
    std::size_t count = levels.front().size();
    std::iota(open, open + count, 0);
    for (const std::vector<Cylinders>& level : levels) {
        std::size_t found = 0;
        for (const std::int32_t number : std::span(open, count)) {
            const Cylinders& block = level[number];
            for (std::size_t first = 0; first < kWidth; first += kLanes) {
                const Point own = inFrameOf(corridor.aheadX, corridor.aheadY,
                    minus({lanesAt(block.x, first), lanesAt(block.y, first), lanesAt(block.z, first)}, shift));
                const Wide radius = lanesAt(block.radius, first) + all(margin);
                const Wide share = clamped((own.x - all(corridor.start)) * all(corridor.perLength), 0, 1);
                const Wide blur = hn::Min((radius + all(corridor.stagger)) * all(corridor.perLength), all(1));
                const Mask touched
                    = hn::And(hn::And(own.x + radius >= all(corridor.back), own.x - radius <= all(corridor.front)),
                        hn::And(isWithin(corridor.across, own.y, radius, share, blur),
                            isWithin(corridor.up, own.z, lanesAt(block.halfHeight, first) + all(margin), share, blur)));
                found += listLanes(touched, number * int{kWidth} + int(first), next + found);
            }
        }
        std::swap(open, next);
        count = found;
    }
    list = open;
    return count;
}

HWY_INLINE Point inFrameOf(const Shape& shape, const Point& point)
{
    const Point offset = minus(point, all(shape.center));
    return {dot(all(shape.rows[0]), offset), dot(all(shape.rows[1]), offset), dot(all(shape.rows[2]), offset)};
}

HWY_INLINE Crossings crossSphere(const Point& end, const Point& back, float margin)
{
    const Wide share = clamped(hn::Neg(dot(end, back)) / hn::Max(dot(back, back), all(1e-20F)), 0, 1);
    const Point nearest = along(end, back, share);
    const Wide square = dot(nearest, nearest);
    return {bitsOf(square < all((1 - margin) * (1 - margin))), bitsOf(square <= all((1 + margin) * (1 + margin)))};
}

/// It crosses unless a plane lies between them: a face's, or one along the ray and an edge.
HWY_INLINE Crossings crossCube(const Point& end, const Point& back, float margin)
{
    const Point middle = along(end, back, all(0.5F));
    const Point half = minus(middle, end);
    const Point reach{hn::Abs(half.x), hn::Abs(half.y), hn::Abs(half.z)};
    const Wide byFace
        = hn::Max(hn::Abs(middle.x) - reach.x, hn::Max(hn::Abs(middle.y) - reach.y, hn::Abs(middle.z) - reach.z));
    const Point moment{hn::Abs(middle.y * half.z - middle.z * half.y), hn::Abs(middle.z * half.x - middle.x * half.z),
        hn::Abs(middle.x * half.y - middle.y * half.x)};
    const Point width{reach.y + reach.z, reach.z + reach.x, reach.x + reach.y};
    std::array<RayMask, 2> bits{};
    for (std::size_t side = 0; side < bits.size(); ++side) {
        const Wide edge = all(side == 0 ? 1 - margin : 1 + margin);
        const Point byEdge = along(moment, width, hn::Neg(edge));
        bits[side] = bitsOf(hn::Max(hn::Max(byFace - edge, byEdge.x), hn::Max(byEdge.y, byEdge.z)) <= all(0));
    }
    return {bits[0], bits[1]};
}

Crossings cross(const Rays& rays, const Shape& shape, float margin)
{
    Crossings crossings;
    for (std::size_t first = 0; first < rays.endCount; first += kLanes) {
        const Point end = inFrameOf(shape, pointsAt(rays.ends, first));
        for (std::size_t start = 0; start < rays.startCount; ++start) {
            const Point back = minus(inFrameOf(shape, all(rays.starts[start])), end);
            const Crossings part = shape.round ? crossSphere(end, back, margin) : crossCube(end, back, margin);
            crossings.surely |= part.surely << (start * kWidth + first);
            crossings.maybe |= part.maybe << (start * kWidth + first);
        }
    }
    return crossings;
}

HWY_INLINE Point across(const Point& a, const Point& b)
{
    return {hn::MulSub(a.y, b.z, a.z * b.y), hn::MulSub(a.z, b.x, a.x * b.z), hn::MulSub(a.x, b.y, a.y * b.x)};
}

HWY_INLINE Wide roughLength(const Point& vector)
{
    return hn::Abs(vector.x) + hn::Abs(vector.y) + hn::Abs(vector.z);
}

/// A ray crosses if its ends lie on both sides of the plane, and it passes all three edges the same way round.
Crossings crossTriangle(const Rays& rays, const Triangle& triangle, float size, float margin)
{
    const Point corner = all(triangle.corner);
    const Point one = all(triangle.sides[0]);
    const Point other = all(triangle.sides[1]);
    const Point normal = across(one, other);
    const Wide ofHeight = all(margin) * roughLength(one) * roughLength(other);
    const Wide ofTurn = all(margin * size) * (roughLength(one) + roughLength(other));
    Crossings crossings;
    for (std::size_t start = 0; start < rays.startCount; ++start) {
        const Point from = all(rays.starts[start]);
        const Point toCorner = minus(corner, from);
        const Point byOne = across(toCorner, one);
        const Point byOther = across(other, toCorner);
        const Wide startHeight = hn::Neg(dot(normal, toCorner));
        for (std::size_t first = 0; first < rays.endCount; first += kLanes) {
            const Point step = minus(pointsAt(rays.ends, first), from);
            const Wide rise = dot(normal, step);
            const Wide turnOne = dot(step, byOne);
            const Wide turnOther = dot(step, byOther);
            const Wide turnThird = rise - turnOne - turnOther;
            const Wide leastTurn = hn::Min(hn::Min(turnOne, turnOther), turnThird);
            const Wide mostTurn = hn::Max(hn::Max(turnOne, turnOther), turnThird);
            // Both are positive for a ray that crosses.
            const Wide within = hn::Max(leastTurn, hn::Neg(mostTurn));
            const Wide through
                = hn::Min(hn::Max(startHeight, startHeight + rise), hn::Neg(hn::Min(startHeight, startHeight + rise)));
            const std::size_t shift = start * kWidth + first;
            crossings.surely |= bitsOf(hn::And(within > ofTurn, through > ofHeight)) << shift;
            crossings.maybe |= bitsOf(hn::And(within >= hn::Neg(ofTurn), through >= hn::Neg(ofHeight))) << shift;
        }
    }
    return crossings;
}

} // namespace
} // namespace sightline::wide::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sightline::wide {

HWY_EXPORT(place);
HWY_EXPORT(extentOf);
HWY_EXPORT(searchLevels);
HWY_EXPORT(cross);
HWY_EXPORT(crossTriangle);

void place(const std::array<const MountedPoints*, 2>& mounted, const Lanes& radians, std::array<Points, 2>& placed)
{
    HWY_DYNAMIC_DISPATCH(place)(mounted, radians, placed);
}

Extent extentOf(const Points& points, float aheadX, float aheadY)
{
    return HWY_DYNAMIC_DISPATCH(extentOf)(points, aheadX, aheadY);
}

std::span<const std::int32_t> search(
    const std::vector<std::vector<Cylinders>>& levels, const Corridor& corridor, const Floats& origin, float margin)
{
    thread_local std::vector<std::int32_t> scratch;
    const std::size_t most = levels.back().size() * kWidth;
    if (scratch.size() < 2 * most)
        scratch.resize(2 * most);
    std::int32_t* found = scratch.data();
    const std::size_t count = HWY_DYNAMIC_DISPATCH(searchLevels)(levels, corridor, origin, margin, found, found + most);
    return {found, count};
}

Crossings cross(const Rays& rays, const Shape& shape, float margin)
{
    return HWY_DYNAMIC_DISPATCH(cross)(rays, shape, margin);
}

Crossings crossTriangle(const Rays& rays, const Triangle& triangle, float size, float margin)
{
    return HWY_DYNAMIC_DISPATCH(crossTriangle)(rays, triangle, size, margin);
}

} // namespace sightline::wide
#endif
