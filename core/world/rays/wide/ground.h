#pragma once

#include "core/world/rays/wide/rays.h"

namespace sightline::wide {

/// A plane over each square of cells, which no known ground rises through within half a square of it.
struct Roofs {
    /// A roof is 32 bits: 16 of height at the middle, 7 each of slope to the east and north, and these two.
    static constexpr std::uint32_t kSomeUnknown = 1;
    static constexpr std::uint32_t kAllUnknown = 2;
    static constexpr int kLevelSlope = 64;

    static constexpr std::uint32_t packed(std::uint32_t height, int east, int north, std::uint32_t flags)
    {
        return height << 16 | (east + kLevelSlope) << 9 | (north + kLevelSlope) << 2 | flags;
    }

    const std::uint32_t* roofs;
    std::int32_t columns;
    float heightStep;
    float slopeStep; ///< Metres a square.
};

/// The stretches of a ray that may be under a roof.
struct Overflight {
    bool low = false;
    std::uint32_t flags = 0; ///< Of all the roofs that it passed.
    float first = 0, last = 0, lowest = 0;
};

/// Tests `count` stretches of a ray, each of one `step`, which is shorter than a square. Heights are in metres.
Overflight overfly(const Roofs& roofs, const Floats& from, const Floats& step, std::int32_t count, float margin);

/// Heights in rows, with a spare sample all round. NaN is ground that is unknown, or beside such.
struct Ground {
    const float* heights;
    std::int32_t columns;
    std::int32_t rows;
};

/// Where a ray crosses one family of the cells' edges, each a fixed step after the last.
struct EdgeRun {
    std::int32_t count;
    std::int32_t index; ///< Of the sample at which the first of the lines begins.
    std::int32_t indexStep;
    std::int32_t stride; ///< From sample to sample along a line.
    float along, alongStep; ///< In samples.
    float share, shareStep;
};

struct Lowest {
    float clearance; ///< Over known ground.
    float share;
    bool unknown = false;
};

/// Lowers `lowest` to a ray's least height over the edges. The ray's own height is `height + rise * share`.
void sweepEdges(const Ground& ground, const std::array<EdgeRun, 3>& runs, float height, float rise, Lowest& lowest);

/// The rays that lie deeper than `margin` at this share of their way. `offset` is their origin, in cells and height.
RayMask buried(const Ground& ground, const Rays& rays, const Floats& offset, float perCell, float share, float margin);

} // namespace sightline::wide
