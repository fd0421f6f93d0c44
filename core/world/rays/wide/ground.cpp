#include "core/world/rays/wide/ground.h"

#include <limits>

// Highway compiles the rest of this file once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/world/rays/wide/ground.cpp"
#include <hwy/foreach_target.h>

#include "core/world/rays/wide/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace sightline::wide::HWY_NAMESPACE {
namespace {

using Whole = hn::Vec<decltype(kWholeTag)>;

HWY_INLINE Whole allWhole(std::int32_t value)
{
    return hn::Set(kWholeTag, value);
}

/// Spare lanes repeat the last.
HWY_INLINE Whole countingFrom(std::int32_t first, std::int32_t count)
{
    return hn::Min(hn::Iota(kWholeTag, 0) + allWhole(first), allWhole(count - 1));
}

template <int Lowest, int Count>
HWY_INLINE Wide fieldOf(Whole roof)
{
    return hn::ConvertTo(kTag, hn::And(hn::ShiftRight<Lowest>(roof), allWhole((1 << Count) - 1)));
}

Overflight overfly(const Roofs& roofs, const Floats& from, const Floats& step, std::int32_t count, float margin)
{
    const Point stride = all(step);
    const Wide slopeStep = all(roofs.slopeStep);
    const Wide level = all(-Roofs::kLevelSlope * roofs.slopeStep);
    Wide least = all(margin);
    Wide lowest = all(0);
    Wide firstLow = all(std::numeric_limits<float>::max());
    Wide lastLow = all(0);
    Whole flags = allWhole(0);
    for (std::int32_t first = 0; first < count; first += kLanes) {
        const Wide stretch = hn::ConvertTo(kTag, countingFrom(first, count));
        const Point middle = along(all(from), stride, stretch + all(0.5F));
        const Whole column = hn::ConvertTo(kWholeTag, middle.x);
        const Whole row = hn::ConvertTo(kWholeTag, middle.y);
        const Whole roof = hn::GatherIndex(
            kWholeTag, reinterpret_cast<const std::int32_t*>(roofs.roofs), row * allWhole(roofs.columns) + column);
        const Wide east = hn::MulAdd(fieldOf<9, 7>(roof), slopeStep, level);
        const Wide north = hn::MulAdd(fieldOf<2, 7>(roof), slopeStep, level);
        const Wide height = hn::MulAdd(east, middle.x - hn::ConvertTo(kTag, column) - all(0.5F),
            hn::MulAdd(
                north, middle.y - hn::ConvertTo(kTag, row) - all(0.5F), fieldOf<16, 16>(roof) * all(roofs.heightStep)));
        const Wide closing = hn::MulAdd(east, stride.x, hn::MulSub(north, stride.y, stride.z));
        const Wide clearance = hn::NegMulAdd(hn::Abs(closing), all(0.5F), middle.z - height);
        const Mask low = clearance < all(margin);
        firstLow = hn::IfThenElse(low, hn::Min(firstLow, stretch), firstLow);
        lastLow = hn::IfThenElse(low, stretch, lastLow);
        lowest = hn::IfThenElse(clearance < least, stretch, lowest);
        least = hn::Min(least, clearance);
        flags = hn::Or(flags, roof);
    }
    Overflight overflight{!hn::AllFalse(kTag, least < all(margin))};
    for (const std::int32_t flag : {Roofs::kSomeUnknown, Roofs::kAllUnknown})
        overflight.flags |= hn::AllFalse(kWholeTag, hn::TestBit(flags, allWhole(flag))) ? 0 : flag;
    if (overflight.low) {
        overflight.first = leastOf(firstLow);
        overflight.last = mostOf(lastLow);
        overflight.lowest = mostOf(hn::IfThenElseZero(least == hn::MinOfLanes(kTag, least), lowest));
    }
    return overflight;
}

void sweepEdges(const Ground& ground, const std::array<EdgeRun, 3>& runs, float height, float rise, Lowest& lowest)
{
    Wide least = all(lowest.clearance);
    Wide leastShare = all(lowest.share);
    Mask unknown = hn::FirstN(kTag, 0);
    for (const EdgeRun& run : runs) {
        for (std::int32_t first = 0; first < run.count; first += kLanes) {
            const Whole edge = countingFrom(first, run.count);
            const Wide steps = hn::ConvertTo(kTag, edge);
            const Wide place = hn::MulAdd(steps, all(run.alongStep), all(run.along));
            const Wide sample = hn::Floor(place);
            const Whole index = allWhole(run.index) + edge * allWhole(run.indexStep)
                + hn::ConvertTo(kWholeTag, sample) * allWhole(run.stride);
            const Wide before = hn::GatherIndex(kTag, ground.heights, index);
            const Wide after = hn::GatherIndex(kTag, ground.heights + run.stride, index);
            const Wide share = hn::MulAdd(steps, all(run.shareStep), all(run.share));
            const Wide clearance
                = hn::MulAdd(share, all(rise), all(height)) - hn::MulAdd(after - before, place - sample, before);
            unknown = hn::Or(unknown, hn::IsNaN(clearance));
            const Mask lower = clearance < least;
            least = hn::IfThenElse(lower, clearance, least);
            leastShare = hn::IfThenElse(lower, share, leastShare);
        }
    }
    const Wide leastOfAll = hn::MinOfLanes(kTag, least);
    lowest = {hn::GetLane(leastOfAll), mostOf(hn::IfThenElseZero(least == leastOfAll, leastShare)),
        lowest.unknown || !hn::AllFalse(kTag, unknown)};
}

RayMask buried(const Ground& ground, const Rays& rays, const Floats& offset, float perCell, float share, float margin)
{
    constexpr float kRim = 1.1F; // The spare sample, and room for rounding.
    RayMask under = 0;
    for (std::size_t start = 0; start < rays.startCount; ++start) {
        for (std::size_t first = 0; first < rays.endCount; first += kLanes) {
            const Point from = all(rays.starts[start]);
            const Point point = along(from, minus(pointsAt(rays.ends, first), from), all(share));
            const Wide x = hn::MulAdd(point.x, all(perCell), all(offset[0]));
            const Wide y = hn::MulAdd(point.y, all(perCell), all(offset[1]));
            const Wide east = clamped(x, kRim, static_cast<float>(ground.columns - 1) - kRim);
            const Wide north = clamped(y, kRim, static_cast<float>(ground.rows - 1) - kRim);
            const Whole index
                = hn::ConvertTo(kWholeTag, north) * allWhole(ground.columns) + hn::ConvertTo(kWholeTag, east);
            const Wide across = east - hn::Floor(east);
            const Wide up = north - hn::Floor(north);
            const Whole toCorner = hn::ConvertTo(
                kWholeTag, hn::IfThenElse(across >= up, all(1), all(static_cast<float>(ground.columns))));
            const Wide begin = hn::GatherIndex(kTag, ground.heights, index);
            const Wide corner = hn::GatherIndex(kTag, ground.heights, index + toCorner);
            const Wide end = hn::GatherIndex(kTag, ground.heights + ground.columns + 1, index);
            const Wide level = begin + hn::Max(across, up) * (corner - begin) + hn::Min(across, up) * (end - corner);
            under |= bitsOf(hn::And(hn::And(x == east, y == north), point.z + all(offset[2] + margin) < level))
                << (start * kWidth + first);
        }
    }
    return under;
}

} // namespace
} // namespace sightline::wide::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sightline::wide {

HWY_EXPORT(overfly);
HWY_EXPORT(sweepEdges);
HWY_EXPORT(buried);

Overflight overfly(const Roofs& roofs, const Floats& from, const Floats& step, std::int32_t count, float margin)
{
    return HWY_DYNAMIC_DISPATCH(overfly)(roofs, from, step, count, margin);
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
