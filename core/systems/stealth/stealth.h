#pragma once

#include "core/systems/system.h"

namespace sightline {

/// Guards and countersnipers, whose meters fill while they see or hear an enemy. It runs beside a team's sight.
SystemEntry stealthEntry();

} // namespace sightline
