#pragma once

#include "core/systems/system.h"

namespace sightline {

/// Outlines where each sense would notice the selected target, were nothing in the way: the selected observer's, and
/// those of all guards.
void markSenses(const SceneQuery& scene, Markers& markers);

} // namespace sightline
