#include "core/tools/generate/navmesh.h"
#include "core/tools/generate/quadtree.h"
#include "core/tools/generate/tile.h"
#include "tests/support/scenario.h"

#include <set>

namespace sightline {
namespace {

const Recipe kCrowded{.relief = 0.5, .largeCompounds = 30, .smallCompounds = 40, .tanks = 10};

std::string logOfTile(const Tile& tile)
{
    Match match;
    match.map = tile.map;
    return logOf(match);
}

bool liesWithin(const Bounds& bounds, const Placement& cell)
{
    const Vec3 half{cell.side / 2, cell.side / 2, kInfinity};
    const Bounds square{cell.center - half, cell.center + half};
    return square.contains(bounds.low) && square.contains(bounds.high);
}

TEST(Quadtree, RefusesACellInsideOrRoundATakenOne)
{
    Quadtree tree;
    EXPECT_TRUE(tree.take({2, 1, 1}));
    EXPECT_FALSE(tree.take({2, 1, 1}));
    EXPECT_FALSE(tree.take({4, 7, 4}));
    EXPECT_FALSE(tree.take({1, 0, 0}));
    EXPECT_TRUE(tree.take({4, 8, 4}));
    EXPECT_TRUE(tree.take({1, 1, 1}));
}

TEST(Tiles, DependOnSeedAndPlaceAlone)
{
    const std::string first = logOfTile(makeTile(5, {-3, 2}, {}));
    EXPECT_NE(logOfTile(makeTile(5, {2, -3}, {})), first);
    EXPECT_NE(logOfTile(makeTile(6, {-3, 2}, {})), first);
    EXPECT_TRUE(logOfTile(makeTile(5, {-3, 2}, {})) == first);
}

#ifdef SIGHTLINE_GPU
TEST(Tiles, HaveTheSameBitsFromTheComputeShader)
{
    const auto shader = openHeightShader();
    for (const auto& [seed, key] : {std::pair<std::uint64_t, TileKey>{1, {}}, {UINT64_MAX, {-3, 2}},
             {0x8000'0000'1234, {40'000, -90'000}}, {7, {-2'000'000'000, 2'000'000'000}}}) {
        // The tile would be right even if the shader were of no use, so its own heights are held to the CPU's too.
        const Vec3 corner{key.east * kTileSide, key.north * kTileSide, 0};
        const Land land(seed, 0.5);
        const std::vector<double> heights = shader->heights(land, corner, 37, 9);
        for (std::uint32_t row = 0; row < 9; ++row) {
            for (std::uint32_t column = 0; column < 9; ++column)
                EXPECT_NEAR(heights[row * 9 + column], land.height(corner.x + column * 37, corner.y + row * 37),
                    1e-11 + 1e-15 * std::abs(corner.y));
        }
        EXPECT_TRUE(makeTile(seed, key, kCrowded, shader.get()).map.terrain[0].heights->values
            == makeTile(seed, key, kCrowded).map.terrain[0].heights->values)
            << seed;
    }
}
#endif

/// The land's heights, raised.
class SkewedShader final : public HeightShader {
public:
    explicit SkewedShader(double error)
        : m_error(error)
    {
    }

    std::string renderer() const override { return "skewed"; }
    std::vector<double> heights(const Land& land, const Vec3& corner, double cell, std::uint32_t side) const override
    {
        std::vector<double> values;
        for (std::uint32_t row = 0; row < side; ++row) {
            for (std::uint32_t column = 0; column < side; ++column)
                values.push_back(land.height(corner.x + column * cell, corner.y + row * cell) + m_error);
        }
        return values;
    }

private:
    double m_error;
};

// So far out, 0.1 mm passes for rounding. It would move one height in 160 to the next 64th of a metre.
TEST(Tiles, HaveTheSameBitsFromAShaderThatRoundsOtherwiseOrIsWrong)
{
    const TileKey key{10'000'000, 10'000'000};
    const std::vector<double> expected = makeTile(2, key, {}).map.terrain[0].heights->values;
    for (const double error : {1e-4, -1e-4, 0.5}) {
        const SkewedShader shader(error);
        EXPECT_TRUE(makeTile(2, key, {}, &shader).map.terrain[0].heights->values == expected) << error;
    }
}

// Compounds crowd up to the edges here, so this also holds their flattening to its own cell.
TEST(Tiles, MeetTheirNeighboursExactly)
{
    const auto heightsOf = [](const TileKey& key) { return *makeTile(9, key, kCrowded).map.terrain[0].heights; };
    const HeightGrid middle = heightsOf({-1, -1});
    const HeightGrid east = heightsOf({0, -1});
    const HeightGrid north = heightsOf({-1, 0});
    for (std::uint32_t along = 0; along < middle.rows; ++along) {
        ASSERT_EQ(middle.at(middle.columns - 1, along), east.at(0, along));
        ASSERT_EQ(middle.at(along, middle.rows - 1), north.at(along, 0));
    }
}

TEST(Tiles, SpawnInThePublishedOrderWithNoOverlap)
{
    const Tile tile = makeTile(3, {4, -7}, kCrowded);
    const auto rankOf = [](const Placement& spawn) {
        return std::array{0, 1, 1, 1, 2, 3, 4, 4, 4, 5}[static_cast<std::size_t>(spawn.kind)];
    };
    EXPECT_TRUE(std::ranges::is_sorted(tile.spawns, {}, rankOf));
    std::set<SpawnKind> kinds;
    for (auto a = tile.spawns.begin(); a != tile.spawns.end(); ++a) {
        kinds.insert(a->kind);
        for (auto b = tile.spawns.begin(); b != a; ++b)
            ASSERT_GE(std::max(std::abs(a->center.x - b->center.x), std::abs(a->center.y - b->center.y)),
                (a->side + b->side) / 2);
    }
    EXPECT_EQ(kinds.size(), 10);
    const auto hasCell = [&](const Bounds& bounds) {
        return std::ranges::any_of(tile.spawns, [&](const Placement& cell) { return liesWithin(bounds, cell); });
    };
    for (const Solid& solid : tile.map.solids)
        ASSERT_TRUE(hasCell(solid.bounds())) << solid.id;
    for (const Foliage& foliage : tile.map.foliage)
        ASSERT_TRUE(hasCell(foliage.box.bounds())) << foliage.id;
}

TEST(Tiles, AreLevelUnderCompoundsWhichHaveLamps)
{
    const Tile tile = makeTile(3, {}, {});
    const World world(tile.map);
    ASSERT_TRUE(isCompound(tile.spawns[0].kind));
    EXPECT_FALSE(tile.map.lamps.empty());
    for (const Placement& spawn : tile.spawns) {
        for (int bearing = 0; bearing < 360 && isCompound(spawn.kind); bearing += 45) {
            const Vec3 place = spawn.center + directionOf(bearing) * (spawn.side / 4);
            EXPECT_NEAR(*world.groundAt(place.x, place.y), spawn.center.z, 0.01);
        }
    }
}

TEST(NavMesh, GoesRoundAWallAcrossTilesAndNotOverWater)
{
    const auto islands = [](double /*x*/, double y) { return y > 700 && y < 720 ? std::nan("") : 0.0; };
    Solid wall;
    wall.box = Box::turned({500, 300, 2}, {2, 200, 4});
    NavMesh mesh({});
    mesh.add({0, 0}, DrivableGrid({}, islands, {&wall, 1}));
    EXPECT_THAT(mesh.route({400, 300, 0}, {1200, 300, 0}), IsEmpty());
    mesh.add({1, 0}, DrivableGrid({1000, 0, 0}, islands, {}));
    const std::vector<Vec3> way = mesh.route({400, 300, 0}, {1200, 300, 0});
    ASSERT_GE(way.size(), 3);
    EXPECT_TRUE(std::ranges::any_of(way, [](const Vec3& corner) { return std::abs(corner.y - 300) > 104; }));
    EXPECT_THAT(mesh.route({400, 300, 0}, {400, 900, 0}), IsEmpty());
}

} // namespace
} // namespace sightline
