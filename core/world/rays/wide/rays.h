#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

/// Tests of up to sixteen things at once, in floats, on the best instruction set that the processor has.
///
/// Their rounding varies with that set. So each takes a margin far past its error, says only what holds by that margin,
/// and leaves the rest to the exact tests. No result of the engine depends on which set ran.
namespace sightline::wide {

constexpr std::size_t kWidth = 16;
constexpr std::size_t kMostStarts = 2;

using Floats = std::array<float, 3>;
using Lanes = std::array<float, kWidth>;

/// Spare lanes repeat the last point.
struct alignas(64) Points {
    Lanes x, y, z;

    Floats at(std::size_t lane) const { return {x[lane], y[lane], z[lane]}; }
    void set(std::size_t lane, const Floats& point)
    {
        x[lane] = point[0];
        y[lane] = point[1];
        z[lane] = point[2];
    }
};

/// From each start to each end. A ray's number is kWidth times its start's, plus its end's.
struct Rays {
    Points ends;
    std::array<Floats, kMostStarts> starts; ///< A spare one repeats the first.
    std::size_t startCount;
    std::size_t endCount;
};

/// One bit for each ray number.
using RayMask = std::uint32_t;

} // namespace sightline::wide
