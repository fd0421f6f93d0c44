#pragma once

#include <array>
#include <cstdint>
#include <vector>

/// Tests of up to sixteen things at once, in floats, on the best instruction set that the processor has.
///
/// Their rounding varies with that set. So each takes a margin far past its error, says only what holds by that margin,
/// and leaves the rest to the exact tests. No result of the engine depends on which set ran.
namespace sightline::wide {

constexpr std::size_t kFanOut = 16;
constexpr std::size_t kMostRays = 32;

using Floats = std::array<float, 3>;
/// One bit for each ray.
using RayMask = std::uint32_t;

struct alignas(64) Spheres {
    std::array<float, kFanOut> x, y, z, radius;
};

/// A segment with a radius that changes along it.
struct Cone {
    Floats from;
    Floats step;
    float radius;
    float widening; ///< From its start to its end.
    float swell; ///< The factor on a sphere's radius that makes up for measuring square to the axis.
};

/// Adds the numbers of the last level's spheres that the cone may touch. Sphere n of a level holds block n of the next.
void searchSpheres(
    const std::vector<std::vector<Spheres>>& levels, const Cone& cone, std::vector<std::uint32_t>& found);

struct alignas(64) Rays {
    std::array<std::array<float, kMostRays>, 3> from, to;
    std::size_t count;
};

/// A cube or a sphere of radius 1, in the frame that `rows` lead to.
struct Shape {
    Floats center;
    std::array<Floats, 3> rows;
    bool round;
};

struct Crossings {
    RayMask inside = 0;
    RayMask outside = 0;
};

/// `margin` is in the shape's frame. Bits past the last ray mean nothing.
Crossings cross(const Rays& rays, const Shape& shape, float margin);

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
