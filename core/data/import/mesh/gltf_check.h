#pragma once

#include <cstddef>
#include <string_view>

namespace sightline {

/// Refuses a .gltf or .glb that Assimp would read wrongly and in silence, or at a cost past the limits.
/// Returns how many triangles its scene must have.
std::size_t checkGltf(std::string_view bytes);

} // namespace sightline
