#pragma once

#include "core/world/rays/wide/rays.h"

#include <span>
#include <vector>

namespace sightline::wide {

/// Points of a vehicle, each in its mount's frame.
struct MountedPoints {
    Points offsets;
    Lanes onTurret; ///< 1 for a point that turns with it, else 0.
    Lanes onGun;
    float gunHeight;
};

/// Lays out two vehicles' points round their positions. Each has half of `radians`: yaw, pitch, roll, turret, gun.
void place(const std::array<const MountedPoints*, 2>& mounted, const Lanes& radians, std::array<Points, 2>& placed);

/// A box in the frame of a level direction: along it, across it, and up.
struct Extent {
    Floats low, high;
};

Extent extentOf(const Points& points, float aheadX, float aheadY);

/// Upright cylinders. A spare lane's radius is NaN.
struct alignas(64) Cylinders {
    Lanes x, y, z, radius, halfHeight;
};

/// All that lies between one extent and another.
struct Corridor {
    /// One axis of the section: at the start, and its change up to the end.
    struct Band {
        float middle, drift, half, widening;
    };
    float aheadX, aheadY;
    float back, front;
    float start, perLength; ///< From a distance along it to a share of the way.
    float stagger; ///< How far along a ray can be from the place of its share.
    Band across, up;
};

/// The numbers of the last level's cylinders that the corridor may touch, rising; valid until this thread's next
/// search. Cylinder n of a level holds block n of the next. `origin` is the corridor's, in the cylinders' frame.
std::span<const std::int32_t> search(
    const std::vector<std::vector<Cylinders>>& levels, const Corridor& corridor, const Floats& origin, float margin);

/// A cube or a sphere of radius 1, in the frame that `rows` lead to.
struct Shape {
    Floats center;
    std::array<Floats, 3> rows;
    bool round;
};

struct Crossings {
    RayMask surely = 0;
    RayMask maybe = 0; ///< It includes those.
};

/// `margin` is in the shape's frame. Bits of spare lanes mean nothing.
Crossings cross(const Rays& rays, const Shape& shape, float margin);

/// A corner, and the sides that lead from it to the other two.
struct Triangle {
    Floats corner;
    std::array<Floats, 2> sides;
};

/// No ray's end, and no corner, is further than `size` from the origin, or off by a tenth of `margin`.
Crossings crossTriangle(const Rays& rays, const Triangle& triangle, float size, float margin);

} // namespace sightline::wide
