#pragma once

#include "app/scene/camera.h"
#include "app/scene/scenery.h"

namespace sightline {

/// Four crowns from coarse to fine, a clipped hedge, and a trunk.
constexpr std::size_t kPlantMeshes = 6;
using PlantsByMesh = std::array<Plants, kPlantMeshes>;

/// It reaches the surface of the plant's true volume, and never leaves it.
Vertices plantMesh(std::size_t mesh);

/// The plants in or near the view, each with a mesh that suits its size in the picture.
PlantsByMesh plantsInView(const Scenery& scenery, const DrawList& list, const Camera& camera, Tick tick);

} // namespace sightline
