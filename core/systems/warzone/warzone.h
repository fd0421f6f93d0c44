#pragma once

#include "core/systems/system.h"

namespace sightline {

/// Sight as Warzone 2100 works it out, with its approximations.
SystemEntry warzoneEntry();

} // namespace sightline
