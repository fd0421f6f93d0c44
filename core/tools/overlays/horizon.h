#pragma once

#include "core/data/match/map.h"

namespace sightline {

enum class Horizon : std::uint8_t { Near, Above, Below };

/// For each sample of a tile, raised by `targetHeight`: whether it is certainly above all of the tile's ground between
/// it and the eye, with none unknown; certainly below some; or too near the horizon to say. The eye is over the tile.
/// It takes one pass over the samples, where a ray to each takes as long as the tile is wide.
std::vector<Horizon> horizonOver(const TerrainTile& tile, const Vec3& eye, double targetHeight);

} // namespace sightline
