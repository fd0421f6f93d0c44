#pragma once

#include "core/engine/execution.h"
#include "core/world/words/json_values.h"

namespace sightline {

/// Whether the match has any gunner input for the unit, or damage to its fire control.
bool hasFireControl(const Match& match, UnitIndex unit);

/// The unit's gun. Before its first input, the sight looks along the barrel.
Gun gunOf(const TickState& now, const FireControl& fireControl, const MatchContext& context, UnitIndex unit);

Json gunJson(const Gun& gun, const TickState& now, const MatchContext& context, UnitIndex unit);

/// Null for a unit with no fire control or no position.
Json gunJson(const Snapshot& snapshot, const MatchContext& context, UnitIndex unit);

/// Directions in the world on one tick.
struct GunSample {
    Tick tick = 0;
    Reticle reticle;
    Reticle commanded;
    Reticle actual;
};

std::vector<GunSample> gunHistory(const Execution& execution, UnitIndex unit, Tick first, Tick last);

} // namespace sightline
