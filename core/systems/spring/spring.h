#pragma once

#include "core/systems/system.h"

namespace sightline {

/// Sight, radar and sonar as the Spring engine works them out, with its approximations.
SystemEntry springEntry();

} // namespace sightline
