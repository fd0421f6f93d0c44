#pragma once

#include "core/systems/spotting/spotting.h"

namespace sightline {

/// The one sentence that answers "why?" or "why not?". The explanation has its rays, and what is missing.
std::string summaryOf(const CheckReport& check, const Pairing& pair, const Explanation& explanation);

} // namespace sightline
