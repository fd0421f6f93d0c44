#pragma once

#include "app/scene/compose.h"

namespace sightline {

/// Shells, marks, the recomputed gun and, for a selected shot or on request, the gun's lines.
void addGunnery(DrawList& list, const ViewModel& viewModel, const ViewOptions& options);

/// For a view model that has a gun.
SightDisplay sightDisplayOf(const ViewModel& viewModel);

} // namespace sightline
