#pragma once

#include "core/foundation/math/vec.h"
#include "core/tools/generate/land.h"

#include <array>
#include <functional>
#include <string_view>
#include <vector>

namespace sightline {

constexpr double kTileSide = 1000;

/// The share of a compound's cell, from its middle, on which the ground is level.
constexpr double kFlatShare = 0.7;

struct TileKey {
    int east = 0;
    int north = 0;

    friend auto operator<=>(const TileKey&, const TileKey&) = default;
};

/// In the order in which they are placed.
enum class SpawnKind { LargeCompound, SmallCompound, Scrapper, Recombinator, Tank, Wreck, Rock, Tree, Bush, Decal };
constexpr auto namesOf(SpawnKind)
{
    return std::array{"large compound", "small compound", "scrapper", "recombinator", "tank", "wreck", "rock", "tree",
        "bush", "decal"};
}

constexpr bool isCompound(SpawnKind kind)
{
    return kind <= SpawnKind::Recombinator;
}

/// One quadtree cell and what stands in it. Nothing reaches outside its cell.
struct Placement {
    SpawnKind kind = SpawnKind::Decal;
    Vec3 center;
    double side = 0;
};

/// How many of each thing a tile tries to hold.
struct Recipe {
    double relief = 1;
    int largeCompounds = 2;
    int smallCompounds = 5;
    int tanks = 0; ///< In each of `tankAreas`.
    std::vector<Bounds> tankAreas = {}; ///< From the tile's corner; none for anywhere.
    int wrecks = 8;
    int rocks = 50;
    double woodsAbove = 0.68; ///< The woodedness at which woods begin.
    double bushChance = 0.02; ///< For each smallest cell of open ground.
    bool hedges = true;
    int decals = 30;
    Bounds compoundArea{{}, {kTileSide, kTileSide, 0}};
};

/// The height of dry, known ground; NaN anywhere else.
using DryGround = std::function<double(double x, double y)>;

/// Lays out the tile whose south-west corner is `corner`.
std::vector<Placement> spawnTile(
    std::uint64_t seed, const TileKey& key, const Vec3& corner, const Recipe& recipe, const DryGround& ground);

} // namespace sightline
