#pragma once

#include "core/world/units/unit_state.h"

namespace sightline {

/// The value of each of kCamouflageTerms, with a base of 0 where that is unknown.
std::vector<double> camouflageTermsOf(const Actor& target, const Rules& rules);

/// The least and the most that a value can be, given what the recording lacks.
struct Range {
    double least = 0;
    double most = 0;
};

Range ownCamouflageRange(const Actor& target, const Rules& rules);

} // namespace sightline
