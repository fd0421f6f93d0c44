#pragma once

#include "core/tools/validate/problem.h"
#include "core/world/rays/world.h"

namespace sightline {

/// What integrations get wrong, errors first. A mistake in the axes or the scale hides all that would follow from it.
Problems validate(const Match& match, const World& world);

} // namespace sightline
