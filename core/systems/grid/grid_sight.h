#pragma once

#include "core/systems/system.h"

namespace sightline {

/// Sight as in strategy games: a team sees the cells of the terrain, and whatever stands on them.
SystemEntry gridSightEntry();

} // namespace sightline
