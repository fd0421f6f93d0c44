#pragma once

#include "core/world/fire_control/ballistics.h"

namespace sightline {

/// A direction in the world, in degrees.
struct Reticle {
    double bearing = 0;
    double elevation = 0;

    Vec3 direction() const { return directionOf(bearing, elevation); }

    struct Axes {
        Vec3 direction;
        Vec3 right;
    };
    Axes axes() const;

    friend bool operator==(const Reticle&, const Reticle&) = default;
};

/// The sight swings round the gun's pivot with the reticle, `offset` to its right.
Vec3 eyeOf(const Vec3& pivot, const Reticle& reticle, double offset);
/// The reticle whose line, from its own eye, passes through a point.
Reticle reticleOn(const Vec3& point, const Vec3& pivot, double offset);

/// All that the ballistic computer is told.
struct Sighted {
    Vec3 pivot;
    Vec3 eye;
    Vec3 direction;
    double range = 0;
    Vec3 velocity; ///< That lead allows for.
    bool computed = true; ///< False in manual mode, where the barrel has the reticle's elevation and no lead.
    /// Where the gun's line is made to cross the sight's. The game uses `range`; a miss is split by varying them apart.
    std::optional<double> convergence = {};

    friend bool operator==(const Sighted&, const Sighted&) = default;
};

struct Solution {
    Vec3 direction{0, 1, 0};
    Vec3 lead;
    Vec3 leadPoint;
    double seconds = 0;

    friend bool operator==(const Solution&, const Solution&) = default;
};

Solution solve(const Sighted& sighted, const Ballistics& ballistics);
/// Degrees by which the barrel stands above its line to the lead point.
double superelevationOf(const Sighted& sighted, const Solution& solution);

} // namespace sightline
