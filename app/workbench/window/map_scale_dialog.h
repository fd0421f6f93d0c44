#pragma once

#include "core/data/import/source.h"
#include "core/data/match/map_options.h"

class QWidget;

namespace sightline {

/// Asks for what a heightmap or a mesh does not say about itself, and previews it under the units of `recording`.
/// Returns false if the user cancels.
bool askMapScale(QWidget* parent, const Path& map, const Source& recording, MapOptions& options);

} // namespace sightline
