#pragma once

#include "core/rules/rules.h"

namespace sightline {

enum class Mount { Hull, Turret, Gun };

struct BodyPoint {
    std::string name;
    Mount mount = Mount::Hull;
    Vec3 offset; ///< In its mount's frame.
};

/// The points of one vehicle at which rays start and end.
struct Body {
    Dims dims;
    std::vector<BodyPoint> spotters; ///< The first is the gun sight.
    std::vector<BodyPoint> checkPoints;
    double halfLength = 0; ///< How far the hull's ends are from its centre, for the speed of a turn.

    double armourReach = 0; ///< No part of hull or turret is this far from the vehicle's position.

    Body(const Unit& unit, const Rules& rules);

    double gunHeight() const { return (dims.hullHeight + dims.height) / 2; }
};

/// A body at one pose. The turret turns about the hull's centre, and the gun pivots on that axis.
struct PlacedBody {
    Vec3 position;
    Vec3 gunPivot;
    Basis hull;
    Basis turret;
    Basis gun;

    PlacedBody(const Body& body, const Pose& pose, const Basis& ofHull);
    PlacedBody(const Body& body, const Pose& pose)
        : PlacedBody(body, pose, basisOf(pose.hull))
    {
    }

    Vec3 at(const BodyPoint& point) const
    {
        if (point.mount == Mount::Gun)
            return gunPivot + gun(point.offset);
        return position + (point.mount == Mount::Hull ? hull : turret)(point.offset);
    }
};

Vec3 middleOf(const Body& body, const PlacedBody& placed);
inline Vec3 middleOf(const Body& body, const Pose& pose)
{
    return middleOf(body, PlacedBody(body, pose));
}

} // namespace sightline
