#pragma once

#include "core/tools/validate/problem.h"

namespace sightline {

/// Teleports, ids that two units share, and holes in a unit's poses that no record owns up to.
void checkContinuity(const Match& match, Problems& problems);

void checkRecordedGaps(const Match& match, Problems& problems);

} // namespace sightline
