#include "core/world/rays/world.h"
#include "tests/core/world/rays/reference.h"
#include "tests/support/random_match.h"
#include "tests/support/scenario.h"

namespace sightline {
namespace {

std::vector<std::uint32_t> crossedBy(const Trace& trace)
{
    std::vector<std::uint32_t> indices(trace.foliage.size());
    std::ranges::transform(trace.foliage, indices.begin(), &FoliageCrossing::index);
    return indices;
}

void expectSameObstacle(const std::optional<Obstacle>& found, const std::optional<Obstacle>& expected)
{
    ASSERT_EQ(found.has_value(), expected.has_value());
    if (found) {
        EXPECT_EQ(std::pair(found->kind, found->index), std::pair(expected->kind, expected->index));
        EXPECT_NEAR(found->share, expected->share, 1e-6);
    }
}

World worldOf(const std::string& log)
{
    const Match match = matchFromLog(log);
    return World(match.map, match.inputEvents);
}

// The second origin is on a national grid, where a float steps half a metre.
TEST(World, MatchesTheBruteForceReferenceNearAndFarFromTheOrigin)
{
    for (const Vec3& origin : {Vec3{}, Vec3{564'000, 5'146'000, 300}}) {
        Dice dice(7);
        const Map map = randomMap(dice, origin);
        const World world(map);
        std::map<std::optional<ObstacleKind>, int> seen;
        for (int trial = 0; trial < 600 && !testing::Test::HasFailure(); ++trial) {
            const auto end
                = [&] { return origin + Vec3{dice.between(-50, 450), dice.between(-50, 400), dice.between(0, 11)}; };
            const RayQuery query{{end(), end()}, trial % 2 * 900};
            const Trace found = world.trace(query);
            const Trace expected = referenceTrace(map, query.ray, query.tick);
            SCOPED_TRACE(trial);
            expectSameObstacle(found.blocker, expected.blocker);
            if (!expected.blocker)
                expectSameObstacle(found.doubt, expected.doubt);
            EXPECT_EQ(crossedBy(found), crossedBy(expected));
            ++seen[found.blocker ? found.blocker->kind : found.doubt ? std::optional(found.doubt->kind) : std::nullopt];
        }
        EXPECT_EQ(seen.size(), 4) << "open rays, terrain, solids and unknown ground must all have been met";
    }
}

// Embree's floats cannot tell these rays apart, so this fails if its padded bounds ever drop a candidate.
TEST(World, DecidesRaysThatClipOrMissACornerByAMicrometre)
{
    Dice dice(3);
    Map map;
    for (int index = 0; index < 300; ++index)
        map.foliage.push_back({{"b", 0, {}}, FoliageKind::Bush, FoliageShape::Box,
            Box::turned(Vec3{9000, 9000, 0} + dice.within(4000), {3, 3, 3}), {}});
    const World world(map);
    for (std::uint32_t index = 0; index < map.foliage.size(); ++index) {
        const Vec3 across = Vec3{1, -1, 0} * dice.between(1, 800);
        for (const double depth : {1e-6, -1e-6}) {
            const Vec3 corner = map.foliage[index].box.at({1, 1, 1}) - Vec3{depth, depth, depth};
            EXPECT_EQ(std::ranges::count(crossedBy(world.trace({{corner - across, corner + across}})), index),
                depth > 0 ? 1 : 0);
        }
    }
}

TEST(World, TouchingNeitherBlocksNorCrosses)
{
    const World world = worldOf(Scenario{}.wall(100).bush(50, 3).log());
    EXPECT_FALSE(world.trace({{{0, 0, 10}, {0, 200, 10}}}).blocker); // Along the top of the wall.
    EXPECT_FALSE(world.trace({{{0, 0, 2}, {0, 99, 2}}}).blocker); // Ending on its face.
    EXPECT_FALSE(world.trace({{{30, 0, 0}, {30, 200, 0}}}).blocker); // Along the ground.
    EXPECT_THAT(world.trace({{{0, 0, 5}, {0, 90, 5}}}).foliage, IsEmpty());
    EXPECT_TRUE(world.trace({{{0, 0, 9.999999}, {0, 200, 9.999999}}}).blocker);
}

TEST(World, CellsSplitFromSouthWestToNorthEastAndEndAtTheTile)
{
    const World world = worldOf(R"({"type":"terrain","origin":[0,0],"cell":10,"heights":[[0,8],[8,0]]})");
    EXPECT_EQ(world.groundAt(5, 5), 0); // Split the other way, the middle would be 8.
    EXPECT_EQ(world.groundAt(7.5, 2.5), 4);
    EXPECT_FALSE(world.groundAt(11, 5));
    EXPECT_FALSE(world.trace({{{0, 0, 1}, {10, 10, 1}}}).blocker);
    EXPECT_FALSE(world.trace({{{20, 0, -50}, {20, 10, -50}}}).blocker);
    EXPECT_TRUE(world.trace({{{9, 1, 20}, {9, 1, 0}}}).blocker);
}

TEST(World, ThingsAppearAndGoOnTheirTick)
{
    const World world = worldOf(
        Scenario{}.wall(100, R"("t":1)").record("remove", R"("t":2,"id":"wall")").wall(150, R"("t":3)").log());
    for (const auto& [tick, blocked] : {std::pair(29, false), {30, true}, {59, true}, {60, false}, {90, true}})
        EXPECT_EQ(world.trace({{{0, 0, 2}, {0, 200, 2}}, tick}).blocker.has_value(), blocked) << tick;
}

TEST(World, ASolidBlocksOnlyItsChannels)
{
    const World world = worldOf(Scenario{}.wall(100, R"("blocks":["shell"])").log());
    EXPECT_FALSE(world.trace({{{0, 0, 2}, {0, 200, 2}}, 0, Channel::Sight}).blocker);
    EXPECT_TRUE(world.trace({{{0, 0, 2}, {0, 200, 2}}, 0, Channel::Shell}).blocker);
}

TEST(World, AClosedMeshHasAnInsideAndNoCracks)
{
    const World world = worldOf(
        R"({"type":"solid","vertices":[[0,0,0],[10,0,0],[0,10,0],[0,0,10]],"triangles":[[0,2,1],[0,1,3],[1,2,3],[2,0,3]]})");
    EXPECT_EQ(world.trace({{{1, 1, 1}, {2, 2, 2}}}).blocker->share, 0);
    EXPECT_FALSE(world.trace({{{1, 1, 1}, {50, 2, 2}}, 0, Channel::Sight, true}).blocker);
    EXPECT_FALSE(world.trace({{{8, 8, 8}, {9, 9, 9}}}).blocker);
    EXPECT_DOUBLE_EQ(world.trace({{{-1, -1, 1}, {1, 1, 1}}}).blocker->share, 0.5); // Exactly through an edge.
}

} // namespace
} // namespace sightline
