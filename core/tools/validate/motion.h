#pragma once

#include "core/tools/validate/inspection.h"

namespace sightline {

/// What the way that units move says about a recording. It needs no map. `frame` gets a wrong up axis and centimetres;
/// `angles` gets overturned hulls, radians, another convention for yaw, and sliding sideways.
void checkMotion(const Match& match, Doubts& frame, Doubts& angles);

} // namespace sightline
