#pragma once

#include "core/tools/explain/what_if.h"

namespace sightline {

/// What a gunner's lanes show of one tick.
struct GunValues {
    Tick tick = 0;
    FcsMode mode = FcsMode::Semi;
    bool tracking = false;
    bool overridden = false;
    double range = 0; ///< In use.
    std::optional<double> trueRange = {}; ///< To the current mark, or else to the enemy under the reticle.
    double lead = 0;
    double layingError = 0; ///< Degrees between the commanded gun and the actual one.
    double loaded = 1; ///< From 0 to 1.
    std::optional<Tick> lastLase = {};
};

/// Nothing while the unit has no position.
std::optional<GunValues> gunValuesAt(
    const MatchContext& context, const TickState& now, const FireControl& fireControl, UnitIndex unit);

/// On those ticks of the range that are multiples of `stride`.
std::vector<GunValues> gunValuesOver(
    const Execution& execution, UnitIndex unit, const TickRange& range, Tick stride, const Progress& progress);

/// For each tick of the range, the fields of `fcs` and what happened to the gun.
Json gunTraceJson(const Execution& execution, UnitIndex unit, const TickRange& range);

} // namespace sightline
