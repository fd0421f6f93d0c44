#pragma once

#include "core/foundation/math/vec.h"
#include "core/world/rays/wide/objects.h"

#include <bit>
#include <span>
#include <vector>

namespace sightline {

using wide::Crossings;
using wide::RayMask;

inline wide::Floats floatsOf(const Vec3& vector)
{
    return {static_cast<float>(vector.x), static_cast<float>(vector.y), static_cast<float>(vector.z)};
}

inline Vec3 vectorOf(const wide::Floats& floats)
{
    return {floats[0], floats[1], floats[2]};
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

inline std::size_t firstRayOf(RayMask rays)
{
    return static_cast<std::size_t>(std::countr_zero(rays));
}

inline void forEachRay(RayMask rays, const auto& visit)
{
    for (; rays != 0; rays &= rays - 1)
        visit(firstRayOf(rays));
}

/// The space that one ray, or a bundle, passes through.
struct Corridor {
    Vec3 origin;
    double size = 0; ///< No ray's end is further from the origin, and none is off by a tenth of floatSlack(size).
    wide::Corridor shape;

    static Corridor of(const Segment& ray);

    /// False for most balls that lie to one side of it.
    bool mayTouch(const Vec3& center, double radius) const;
    /// The diagonal of a square that holds it, seen from above.
    Segment area() const { return {origin - Vec3{size, size, 0}, origin + Vec3{size, size, 0}}; }
};

/// Rays that run close together, in floats. They are tested together, and what is unsure is left to exact rays.
struct Bundle {
    /// `given` runs from `origin`. `looseness` adds to the size, for points that took more than one rounding.
    Bundle(const Vec3& origin, const wide::Rays& given, double looseness);

    /// From each of one or two points to each of up to sixteen.
    static Bundle between(std::span<const Vec3> starts, std::span<const Vec3> ends);

    static std::size_t startOf(std::size_t ray) { return ray / wide::kWidth; }
    static std::size_t endOf(std::size_t ray) { return ray % wide::kWidth; }

    Segment nearly(std::size_t ray) const
    {
        return {corridor.origin + vectorOf(rays.starts[startOf(ray)]),
            corridor.origin + vectorOf(rays.ends.at(endOf(ray)))};
    }

    wide::Rays rays;
    Corridor corridor;
    RayMask all;
};

/// The boxes and the foliage that the rays of a bundle meet.
struct Meetings {
    struct Foliage {
        std::uint32_t index = 0; ///< In the map's foliage.
        RayMask rays = 0;
    };
    RayMask blocked = 0;
    RayMask doubted = 0;
    RayMask unsure = 0; ///< These may meet more than is listed: they graze something.
    std::vector<Foliage> foliage; ///< In any order, and complete only for rays that are not blocked.
};

} // namespace sightline
