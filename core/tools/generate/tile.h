#pragma once

#include "core/tools/generate/height_shader.h"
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
/// A shader changes nothing but the time that it takes.
Tile makeTile(std::uint64_t seed, const TileKey& key, const Recipe& recipe, const HeightShader* shader = nullptr);

/// Refuses, with the reason, where no OpenGL gives the land's heights.
std::unique_ptr<HeightShader> openHeightShader();

/// Spawns on ground that is given, which is left as it is. The result holds no terrain.
Tile dressTile(std::uint64_t seed, const Vec3& corner, const Recipe& recipe, const DryGround& ground);

/// The world's ground where it is known and above the water of its tile.
DryGround dryGroundOf(const Map& map, const World& world);

} // namespace sightline
