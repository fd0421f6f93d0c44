#pragma once

#include "core/tools/generate/field.h"

namespace sightline {

/// One tick of driving, without running into another vehicle or a wreck. A bot that would, stops and goes round; where
/// there is no way round, its errand ends there.
void driveInTraffic(Bot& bot, Field& field, bool halting);

} // namespace sightline
