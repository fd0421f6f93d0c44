#pragma once

#include "core/data/import/mesh/gltf_data.h"

namespace sightline {

/// The default scene of a .gltf or .glb, as it stands before any animation.
MapFile readGltf(const Path& path, const MapOptions& options, const MapSetting& setting, const GltfCodecs& codecs = {});

} // namespace sightline
