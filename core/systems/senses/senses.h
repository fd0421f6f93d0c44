#pragma once

#include "core/systems/system.h"

namespace sightline {

/// The senses that a studio writes in its rule file. They add to whichever model runs, or are all that there is.
SystemEntry sensesEntry();

} // namespace sightline
