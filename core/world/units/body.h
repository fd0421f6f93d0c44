#pragma once

#include "core/data/rules/rules.h"
#include "core/world/rays/bundle.h"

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

    std::vector<wide::MountedPoints> spotterLanes; ///< The same points, for bundles.
    std::vector<wide::MountedPoints> checkPointLanes;
    double pointReach = 0; ///< None is further from the vehicle's position.

    bool turretMovesSpotters = false;
    bool turretMovesCheckPoints = false;

    Body(const Unit& unit, const Rules& rules);

    double gunHeight() const { return (dims.hullHeight + dims.height) / 2; }

private:
    std::vector<wide::MountedPoints> inLanes(const std::vector<BodyPoint>& points);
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

/// Which of a pair's rays go in one bundle: one or two spotters of one block, and a block of check points.
struct BundlePart {
    std::size_t firstSpotter = 0;
    std::size_t spotters = 0;
    std::size_t firstPoint = 0;
};

/// The rays between two placed bodies, worked out in floats.
Bundle bundleBetween(
    const Body& observer, const Pose& from, const Body& target, const Pose& to, const BundlePart& part);

Vec3 middleOf(const Body& body, const PlacedBody& placed);
inline Vec3 middleOf(const Body& body, const Pose& pose)
{
    return middleOf(body, PlacedBody(body, pose));
}

} // namespace sightline
