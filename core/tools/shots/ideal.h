#pragma once

#include "core/engine/execution.h"
#include "core/tools/shots/miss.h"
#include "core/world/words/json_values.h"

namespace sightline {

/// How a shooter would have to lay its gun to hit a target that keeps its course, beside how it was laid.
struct IdealLay {
    Vec3 pivot;
    Solution solution;
    double distance = 0;
    double speed = 0;
    std::string shell; ///< Where the speed comes from.
    Reticle ideal;
    std::optional<double> gunBearing; ///< Nothing where the angle is not known.
    std::optional<double> gunElevation;
    std::string summary;
};

/// Nothing unless both have a position. It needs no gunner input.
std::optional<IdealLay> idealLayOf(
    const Execution& execution, const Snapshot& snapshot, UnitIndex shooter, UnitIndex target);

Json toJson(const IdealLay& lay);

} // namespace sightline
