#pragma once

#include "core/tools/validate/problem.h"

/// What the way that units move says about a recording. It needs no map.
namespace sightline {

/// A wrong up axis, and centimetres.
void checkFrameByMovement(const Match& match, Problems& problems);

/// Overturned hulls, radians, another convention for yaw, and sliding sideways.
void checkAngles(const Match& match, Problems& problems);

} // namespace sightline
