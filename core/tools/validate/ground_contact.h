#pragma once

#include "core/tools/validate/inspection.h"
#include "core/world/rays/world.h"
#include "core/world/state/match_context.h"

namespace sightline {

/// Whether units stand on the map; and if they do not, which mistake in its axes, scale or place would explain that.
void checkGroundContact(const MatchContext& context, Doubts& doubts);

} // namespace sightline
