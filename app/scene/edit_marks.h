#pragma once

#include "app/scene/draw_list.h"
#include "core/tools/view/view_model.h"

namespace sightline {

/// Outlines what the sandbox has changed, where it was and where it is, and the thing that is `chosen`.
void addEditMarks(DrawList& list, const ViewModel& viewModel, const std::optional<Thing>& chosen);

} // namespace sightline
