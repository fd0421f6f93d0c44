#pragma once

#include "core/data/match/map.h"

namespace sightline {

/// A survey's tiles share no samples, so neighbours stop one cell apart. These are the strips and corners that close
/// the gaps between `tile` and any of `others`.
std::vector<TerrainTile> seamsOf(const TerrainTile& tile, const std::vector<TerrainTile>& others);

} // namespace sightline
