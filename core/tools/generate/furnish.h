#pragma once

#include "core/data/match/map.h"
#include "core/tools/generate/spawner.h"

namespace sightline {

/// Builds what stands in each cell: buildings, lamps, rocks, trees and bushes, with guides for the cells and for
/// the points of interest.
Map furnish(std::uint64_t seed, const TileKey& key, const std::vector<Placement>& spawns, const DryGround& ground);

} // namespace sightline
