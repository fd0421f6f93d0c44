#pragma once

#include "core/data/rules/rules.h"

namespace sightline {

/// The wait after a check at this distance: at least one tick.
Tick checkInterval(double distance, const SpottingRules& rules, const Clock& clock);

} // namespace sightline
