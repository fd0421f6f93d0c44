#pragma once

#include "core/data/import/source.h"
#include "core/world/state/match_context.h"

namespace sightline {

/// What integrations get wrong: in the clock, the axes, the angles, the footing and the map. A mistake in the axes or
/// the scale hides all that would follow from it.
Doubts inspect(const MatchContext& context);

/// The context in which a user's recording is played: with the doubts that inspecting it raises.
MatchContext inspected(const Loaded& loaded);

} // namespace sightline
