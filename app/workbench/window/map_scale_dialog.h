#pragma once

#include "core/match/map_options.h"

class QWidget;

namespace sightline {

/// Asks for what a heightmap picture or a mesh does not say about itself. Returns false if the user cancels.
bool askMapScale(QWidget* parent, const Path& map, MapOptions& options);

} // namespace sightline
