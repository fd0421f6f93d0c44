#pragma once

#include "app/scene/compose.h"

namespace sightline {

/// Meters on the guards' tags, their cones, pools of light, perches, last known positions and barks.
void addStealth(DrawList& list, const ViewModel& viewModel, const ViewOptions& options);

} // namespace sightline
