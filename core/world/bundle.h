#pragma once

#include "core/math/vec.h"
#include "core/world/wide/kernels.h"

#include <bit>
#include <span>

namespace sightline {

using wide::RayMask;

inline wide::Floats floatsOf(const Vec3& vector)
{
    return {static_cast<float>(vector.x), static_cast<float>(vector.y), static_cast<float>(vector.z)};
}

/// A float is good to 6e-8 of its size. This is room for dozens of roundings.
constexpr double floatSlack(double size)
{
    return 1e-4 + 4e-6 * size;
}

/// At least the length, with no root.
inline double roughSize(const Vec3& vector)
{
    return std::abs(vector.x) + std::abs(vector.y) + std::abs(vector.z);
}

inline void forEachRay(RayMask rays, const auto& visit)
{
    for (; rays != 0; rays &= rays - 1)
        visit(static_cast<std::size_t>(std::countr_zero(rays)));
}

/// All that lies within a radius of a segment; the radius changes evenly from end to end.
struct Corridor {
    Segment axis;
    double startRadius = 0;
    double endRadius = 0;
};

/// Rays that run close together, and are tested together.
struct Bundle {
    static constexpr std::size_t kMostRays = wide::kMostRays;

    /// From each of some points to each of some others, kMostRays at most. The points must outlive it.
    Bundle(std::span<const Vec3> starts, std::span<const Vec3> ends);

    Segment ray(std::size_t number) const { return {m_starts[number / m_ends.size()], m_ends[number % m_ends.size()]}; }
    RayMask all() const { return ~RayMask{0} >> (kMostRays - floats.count); }
    const Vec3& origin() const { return corridor.axis.to; }

    Corridor corridor;
    double size = 0; ///< No ray's end is further from the origin.
    wide::Rays floats{}; ///< From the origin.

private:
    std::span<const Vec3> m_starts;
    std::span<const Vec3> m_ends;
};

/// What the rays of a bundle meet among solids and foliage.
struct Meetings {
    struct Foliage {
        std::uint32_t index = 0; ///< In the map's foliage.
        RayMask rays = 0;
    };

    RayMask blocked = 0;
    RayMask doubted = 0;
    bool unsettled = false; ///< A mesh is near, so the rays that are not blocked must be traced one by one.
    std::vector<Foliage> foliage; ///< In any order, and complete only for rays that are not blocked.
};

} // namespace sightline
