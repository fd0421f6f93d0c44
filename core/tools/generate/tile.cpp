#include "core/tools/generate/tile.h"

#include "core/tools/generate/furnish.h"

namespace sightline {
namespace {

constexpr double kGeneratedCell = 4;
constexpr auto kGeneratedSamples = static_cast<std::uint32_t>(kTileSide / kGeneratedCell) + 1;

/// Level within the compound, and back to the land's own height at its cell's edge, so tiles still meet.
double flattened(double height, const Vec3& place, const Placement& compound)
{
    const double out
        = std::max(std::abs(place.x - compound.center.x), std::abs(place.y - compound.center.y)) / (compound.side / 2);
    if (out >= 1)
        return height;
    const double share = std::max(0.0, (out - kFlatShare) / (1 - kFlatShare));
    return compound.center.z + (height - compound.center.z) * share * share * (3 - 2 * share);
}

HeightGrid groundOf(const Land& land, const Vec3& corner, const std::vector<Placement>& spawns)
{
    const std::span compounds(spawns.begin(), std::ranges::find_if_not(spawns, isCompound, &Placement::kind));
    HeightGrid grid{kGeneratedSamples, kGeneratedSamples, {}};
    grid.values.reserve(std::size_t{kGeneratedSamples} * kGeneratedSamples);
    for (std::uint32_t row = 0; row < grid.rows; ++row) {
        for (std::uint32_t column = 0; column < grid.columns; ++column) {
            const Vec3 place = corner + Vec3{column * kGeneratedCell, row * kGeneratedCell, 0};
            double height = land.height(place.x, place.y);
            for (const Placement& compound : compounds)
                height = flattened(height, place, compound);
            grid.values.push_back(std::floor(height * 64 + 0.5) / 64); // Short binary fractions compress well.
        }
    }
    return grid;
}

} // namespace

Tile makeTile(std::uint64_t seed, const TileKey& key, const Recipe& recipe)
{
    const Land land(seed, recipe.relief);
    const Vec3 corner{key.east * kTileSide, key.north * kTileSide, 0};
    const auto dryLand = [&](double x, double y) {
        const double height = land.height(x, y);
        return height > Land::kWaterLevel ? height : std::nan("");
    };
    Tile tile{key, {}, spawnTile(seed, key, corner, recipe, dryLand)};
    const TerrainTile terrain{{fmt::format("tile {},{}", key.east, key.north), 0, {}}, corner, kGeneratedCell,
        std::make_shared<HeightGrid>(groundOf(land, corner, tile.spawns)), Land::kWaterLevel};
    const Heightfield ground(terrain);
    tile.map = furnish(seed, key, tile.spawns, [&](double x, double y) { return ground.heightAt(x, y); });
    tile.map.terrain.push_back(terrain);
    return tile;
}

Tile dressTile(std::uint64_t seed, const Vec3& corner, const Recipe& recipe, const DryGround& ground)
{
    Tile tile{{}, {}, spawnTile(seed, {}, corner, recipe, ground)};
    tile.map = furnish(seed, {}, tile.spawns, ground);
    return tile;
}

DryGround dryGroundOf(const Map& map, const World& world)
{
    std::vector<std::pair<Heightfield, double>> waters;
    for (const TerrainTile& tile : map.terrain) {
        if (tile.water)
            waters.emplace_back(Heightfield(tile), *tile.water);
    }
    return [world, waters = std::move(waters)](double x, double y) {
        const double height = world.groundAt(x, y).value_or(std::nan(""));
        const bool wet = std::ranges::any_of(
            waters, [&](const auto& water) { return height <= water.second && water.first.covers(x, y); });
        return wet ? std::nan("") : height;
    };
}

} // namespace sightline
