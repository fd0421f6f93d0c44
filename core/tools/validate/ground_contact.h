#pragma once

#include "core/tools/validate/problem.h"
#include "core/world/rays/world.h"

namespace sightline {

/// Whether units stand on the map; and if they do not, which mistake in its axes, scale or place would explain that.
void checkGroundContact(const Match& match, const World& world, Problems& problems);

} // namespace sightline
