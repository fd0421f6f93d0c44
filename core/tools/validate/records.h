#pragma once

#include "core/tools/validate/problem.h"

namespace sightline {

/// Times that are not seconds from the start of the match.
void checkClock(const Match& match, Problems& problems);
/// Claims that have the two sides the wrong way round.
void checkClaims(const Match& match, Problems& problems);

} // namespace sightline
