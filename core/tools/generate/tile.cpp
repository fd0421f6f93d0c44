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

Vec3 placeOfSample(const Vec3& corner, std::uint32_t column, std::uint32_t row)
{
    return corner + Vec3{column * kGeneratedCell, row * kGeneratedCell, 0};
}

/// A thousand times what another way of rounding doubles can change a height by, which grows with the coordinates.
double shaderSlack(const Land& land, const Vec3& corner)
{
    return 1e-13 * (std::abs(corner.x) + std::abs(corner.y) + 1e4) * std::max(1.0, std::abs(land.relief()));
}

/// Empty if a sample of each row shows that the shader is further off than rounding explains.
std::vector<double> shadedHeights(const HeightShader& shader, const Land& land, const Vec3& corner)
{
    std::vector<double> heights = shader.heights(land, corner, kGeneratedCell, kGeneratedSamples);
    for (std::uint32_t row = 0; row < kGeneratedSamples; ++row) {
        const std::uint32_t column = row * 97 % kGeneratedSamples;
        const Vec3 place = placeOfSample(corner, column, row);
        if (!(std::abs(heights[row * kGeneratedSamples + column] - land.height(place.x, place.y))
                < shaderSlack(land, corner) / 10))
            return {};
    }
    return heights;
}

/// Heights are kept to a 64th of a metre, since short binary fractions compress well. So a shader's gives the same bits
/// as the CPU's unless it lies within its slack of halfway between two, and the CPU works out those few again.
HeightGrid groundOf(
    const Land& land, const Vec3& corner, const std::vector<Placement>& spawns, const HeightShader* shader)
{
    constexpr double kSteps = 64;
    const std::vector<double> shaded = shader != nullptr ? shadedHeights(*shader, land, corner) : std::vector<double>{};
    const double slack = shaderSlack(land, corner) * kSteps;
    const std::span compounds(spawns.begin(), std::ranges::find_if_not(spawns, isCompound, &Placement::kind));
    HeightGrid grid{kGeneratedSamples, kGeneratedSamples, {}};
    grid.values.reserve(std::size_t{kGeneratedSamples} * kGeneratedSamples);
    for (std::uint32_t row = 0; row < grid.rows; ++row) {
        for (std::uint32_t column = 0; column < grid.columns; ++column) {
            const Vec3 place = placeOfSample(corner, column, row);
            const auto stepsOf = [&](double height) {
                for (const Placement& compound : compounds)
                    height = flattened(height, place, compound);
                return height * kSteps + 0.5;
            };
            double steps = shaded.empty() ? 0 : stepsOf(shaded[grid.values.size()]);
            if (!(std::abs(steps - std::rint(steps)) > slack))
                steps = stepsOf(land.height(place.x, place.y));
            grid.values.push_back(std::floor(steps) / kSteps);
        }
    }
    return grid;
}

} // namespace

std::unique_ptr<HeightShader> openHeightShader()
{
    std::unique_ptr<HeightShader> shader(
        reinterpret_cast<decltype(&sightlineHeightShader)>(moduleFunction("sightline-gpu", "sightlineHeightShader"))());
    if (!shader)
        refuse("no device offers OpenGL 4.3 through EGL");
    if (shadedHeights(*shader, Land(1), {-kTileSide / 2, -kTileSide / 2, 0}).empty())
        refuse("{} computes heights too coarsely", shader->renderer());
    return shader;
}

Tile makeTile(std::uint64_t seed, const TileKey& key, const Recipe& recipe, const HeightShader* shader)
{
    const Land land(seed, recipe.relief);
    const Vec3 corner{key.east * kTileSide, key.north * kTileSide, 0};
    const auto dryLand = [&](double x, double y) {
        const double height = land.height(x, y);
        return height > Land::kWaterLevel ? height : std::nan("");
    };
    Tile tile{key, {}, spawnTile(seed, key, corner, recipe, dryLand)};
    const TerrainTile terrain{{fmt::format("tile {},{}", key.east, key.north), 0, {}}, corner, kGeneratedCell,
        std::make_shared<HeightGrid>(groundOf(land, corner, tile.spawns, shader)), Land::kWaterLevel};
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
