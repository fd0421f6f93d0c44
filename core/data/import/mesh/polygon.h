#pragma once

#include "core/data/match/map.h"

namespace sightline {

/// Adds the triangles that fill a polygon of the mesh's vertices, convex or not. It never leaves a hole.
void addPolygon(Mesh& mesh, std::vector<std::uint32_t> corners);

} // namespace sightline
