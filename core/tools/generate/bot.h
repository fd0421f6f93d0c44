#pragma once

#include "core/foundation/math/random.h"
#include "core/tools/generate/vehicle.h"

namespace sightline {

/// Somewhere to go, and what to do there.
struct Errand {
    std::string label;
    Vec3 goal;
    double restSeconds = 0;
    bool holdsFire = false; ///< While it is itself unseen.
    bool haltsToFire = true;
};

struct Bot {
    UnitIndex unit = kNoUnit;
    Random random;
    Vehicle vehicle;
    Vec3 home;
    Vec3 front; ///< The direction in which it expects the enemy.
    double health = 1;

    Errand errand = {};
    std::optional<std::size_t> pathGuide = {}; ///< The guide that shows its errand.
    Tick restsUntil = 0; ///< kNever until it arrives.
    Vec3 gaze = {};
    Tick gazesUntil = 0;

    UnitIndex target = kNoUnit;
    Tick haltsUntil = 0;
    Tick clearUntil = 0; ///< No other vehicle can reach it before this.

    Tick burnsUntil = kNever;
    bool wasHit = false;
    UnitIndex hitBy = kNoUnit;
    int smokeLeft = 1;

    bool alive() const { return health > 0; }
};

} // namespace sightline
