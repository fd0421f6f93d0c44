#pragma once

#include "core/systems/spotting/spotting.h"

namespace sightline {

/// The target's camouflage, term by term. Terms that are zero are left out.
std::vector<Term> camouflageSum(const CheckReport& check, const Pairing& pair);

/// From the observer's base view range to the spotting distance.
std::vector<Term> rangeSum(const CheckReport& check, const Pairing& pair);

} // namespace sightline
