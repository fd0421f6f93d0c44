#pragma once

#include "core/tools/generate/spawner.h"
#include "core/world/rays/world.h"

namespace sightline {

/// One square kilometre.
struct Tile {
    TileKey key;
    Map map;
    std::vector<Placement> spawns;
};

/// From the seed, the recipe and the tile's coordinates alone: the same bits in any order and on any machine.
Tile makeTile(std::uint64_t seed, const TileKey& key, const Recipe& recipe);

/// Spawns on ground that is given, which is left as it is. The result holds no terrain.
Tile dressTile(std::uint64_t seed, const Vec3& corner, const Recipe& recipe, const DryGround& ground);

/// The world's ground where it is known and above the water of its tile.
DryGround dryGroundOf(const Map& map, const World& world);

} // namespace sightline
