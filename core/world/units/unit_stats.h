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

/// What never changes about one unit under one rule set.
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
    double freeSpeed = 0;
    Mind mind = Mind::None;
    double alertness = 1;
    std::optional<double> radarRange;
    std::optional<double> sonarRange;
    bool flies = false;
    bool ai = false;
    bool instantIndicator = false;

    UnitStats(const Unit& unit, const MatchInfo& info, const Rules& rules);
};

} // namespace sightline
