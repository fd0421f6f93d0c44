#pragma once

#include "core/tools/explain/explain.h"

namespace sightline {

/// The target's camouflage, term by term. Terms that are zero are left out.
std::vector<Term> camouflageSum(const Explanation& explanation, const MatchContext& context);

/// From the observer's base view range to the spotting distance.
std::vector<Term> rangeSum(const Explanation& explanation, const MatchContext& context);

} // namespace sightline
