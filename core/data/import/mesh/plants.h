#pragma once

#include "core/data/match/map.h"

namespace sightline {

/// A volume for each plant in a mesh, turned to fit it. A hedge that bends gets one for each stretch.
std::vector<Foliage> plantsIn(const Mesh& mesh);

} // namespace sightline
