#pragma once

#include "core/tools/validate/inspection.h"

namespace sightline {

/// Times that are not seconds from the start of the match.
void checkClock(const Match& match, Doubts& doubts);
/// Claims that have the two sides the wrong way round.
void checkClaims(const Match& match, Doubts& doubts);

} // namespace sightline
