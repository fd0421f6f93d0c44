#pragma once

#include "core/world/units/body.h"

namespace sightline {

/// The summed effects of a unit's equipment.
struct Loadout {
    double camouflage = 0;
    double viewRange = 0;
    double portableCover = 0;
    double thermal = 0;
    double meterFactor = 1;
};

enum class Mind { None, Guard, Countersniper };

/// None for a name that the rules do not know.
Mind mindOf(const Unit& unit);

/// A unit's figures and points under one rule set. Its state on each tick says which of these it has.
struct UnitStats {
    Body body;
    std::optional<double> viewRange;
    std::optional<double> camo;
    Loadout whenStill;
    Loadout whenMoving;
    Handicap handicap;
    WeaponKind weapon = WeaponKind::Cannon;
    int magazine = 1;
    double shotPenalty = 0;
    std::optional<double> movingPenalty; ///< The unit's own, for any motion.
    double freeSpeed = 0;
    Mind mind = Mind::None;
    double alertness = 1;
    std::optional<double> radarRange;
    std::optional<double> sonarRange;
    bool flies = false;
    bool ai = false;
    bool instantIndicator = false;
    std::shared_ptr<const Unit> record; ///< What they were worked out from.

    UnitStats(const Unit& unit, const MatchInfo& info, const Rules& rules);
};

/// The movement penalty one tick later.
double nextMovementPenalty(
    double penalty, double speed, const UnitStats& stats, const MovementRules& rules, const Clock& clock);

} // namespace sightline
