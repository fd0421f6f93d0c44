#pragma once

#include "core/tools/validate/inspection.h"

namespace sightline {

/// Teleports, ids that two units share, and holes in a unit's poses that no record owns up to.
void checkContinuity(const Match& match, Doubts& doubts);

void checkRecordedGaps(const Match& match, Doubts& doubts);

} // namespace sightline
