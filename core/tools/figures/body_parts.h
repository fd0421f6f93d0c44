#pragma once

#include "core/world/units/unit_stats.h"

#include <vector>

namespace sightline {

/// One piece of a unit as it is drawn: a box, or the ellipsoid inside it.
struct BodyPart {
    Box box;
    bool round = false;
    double brightness = 1; ///< Against its team's colour.
};

/// A shape that tells the unit's class, within the sizes that the rules give it.
std::vector<BodyPart> bodyPartsOf(const UnitStats& stats, const Pose& pose);

} // namespace sightline
