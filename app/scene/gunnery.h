#pragma once

#include "app/scene/compose.h"

namespace sightline {

/// Shells, marks, the recomputed gun and, for a selected shot or on request, the gun's lines.
void addGunnery(DrawList& list, const Insight& insight, const ViewOptions& options);

/// For an insight that has a gun.
SightDisplay sightDisplayOf(const Insight& insight);

} // namespace sightline
