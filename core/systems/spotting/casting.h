#pragma once

#include "core/systems/spotting/figures.h"

namespace sightline {

/// Casts a check's rays, a bundle at a time and in their order, until one passes.
Verdict castBundles(const Check& check, const Figures& figures);

} // namespace sightline
