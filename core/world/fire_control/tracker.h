#pragma once

#include "core/world/fire_control/battlefield.h"
#include "core/world/fire_control/solution.h"

namespace sightline {

struct TargetMark {
    UnitIndex unit = kNoUnit;
    int number = 0;
    Tick dropsAt = kNever; ///< Set once it is destroyed.

    friend bool operator==(const TargetMark&, const TargetMark&) = default;
};

/// The marked targets, and the reticle while it follows one of them.
struct Tracker {
    std::vector<TargetMark> marks; ///< In marking order.
    int marksMade = 0;
    UnitIndex current = kNoUnit;
    bool tracking = false;
    bool overridden = false;
    Tick since = 0; ///< When tracking began.
    std::optional<Reticle> swingFrom;
    std::array<double, 2> shift{}; ///< Screen points, right and up.
    std::array<double, 2> overshoot{};
    std::optional<Reticle> pointer; ///< An `aim` made while tracking, which says where the next `mark` looks.

    const TargetMark* find(UnitIndex unit) const;
    void add(UnitIndex unit) { marks.push_back({unit, ++marksMade}); }
    void remove(UnitIndex unit);
    /// Follows the unit from this tick, swinging over if a reticle is given.
    void track(UnitIndex unit, Tick tick, const std::optional<Reticle>& from);
    /// The gunner has the reticle again, where it is.
    void letGo();

    /// The live mark after the current one, clockwise for a `way` of 1; with none current, the first after the reticle.
    UnitIndex neighbour(int way, const Reticle& reticle, const Vec3& pivot, const Battlefield& field) const;
    /// Drops wrecks whose time is up. If the current one goes, the live mark nearest to the reticle takes its place.
    void dropWrecks(const Reticle& reticle, const Vec3& pivot, const Battlefield& field);
    /// Returns whether the push has gone far enough past the limit to override.
    bool push(double right, double up, const FcsRules& rules);
    Reticle follow(const Vec3& pivot, const Battlefield& field) const;
    /// What hides all of the current target from an eye.
    std::optional<ObstacleKind> lostBehind(const Vec3& eye, double thermal, const Battlefield& field) const;

    friend bool operator==(const Tracker&, const Tracker&) = default;
};

} // namespace sightline
