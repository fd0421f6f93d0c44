#include "core/tools/generate/spawner.h"

#include "core/foundation/math/random.h"
#include "core/tools/generate/quadtree.h"

namespace sightline {
namespace {

constexpr int kFinestDepth = 7;
constexpr int kTriesPerSpawn = 40;

/// The depth of a kind's cell, and the most that the ground may rise across it as a share of its side.
struct Footing {
    int depth;
    double slope;
};

Footing footingOf(SpawnKind kind)
{
    if (isCompound(kind))
        return {kind == SpawnKind::LargeCompound ? 3 : 4, 0.07};
    if (kind <= SpawnKind::Rock)
        return {6, 0.25};
    return {kFinestDepth, 0.9};
}

class Spawner {
public:
    Spawner(const Random& random, const Vec3& corner, const DryGround& ground)
        : m_random(random)
        , m_corner(corner)
        , m_ground(ground)
    {
    }

    bool place(SpawnKind kind, std::uint32_t column, std::uint32_t row)
    {
        const Footing footing = footingOf(kind);
        const std::uint32_t cells = 1U << footing.depth;
        const double side = kTileSide / cells;
        // A neighbouring tile's navigation mesh knows nothing of this one's solids, so those keep off the edge.
        const bool onEdge = std::min(column, row) == 0 || std::max(column, row) == cells - 1;
        if (onEdge && (kind == SpawnKind::Wreck || kind == SpawnKind::Rock || kind == SpawnKind::Tree))
            return false;
        Vec3 center = m_corner + Vec3{column + 0.5, row + 0.5, 0} * side;
        Bounds heights;
        for (const double east : {-0.5, 0.0, 0.5}) {
            for (const double north : {-0.5, 0.0, 0.5}) {
                const double height = m_ground(center.x + east * side, center.y + north * side);
                if (std::isnan(height))
                    return false;
                heights.add(Vec3{0, 0, height});
            }
        }
        center.z = heights.center().z;
        if (heights.size().z > footing.slope * side || !m_tree.take({footing.depth, column, row}))
            return false;
        m_spawns.push_back({kind, center, side});
        return true;
    }

    void scatter(SpawnKind kind, int count, const Bounds& area = {{}, {kTileSide, kTileSide, 0}})
    {
        const double side = kTileSide / (1U << footingOf(kind).depth);
        for (int tries = 0, placed = 0; placed < count && tries < count * kTriesPerSpawn; ++tries) {
            const auto column = static_cast<std::uint32_t>(m_random.between(area.low.x, area.high.x) / side);
            const auto row = static_cast<std::uint32_t>(m_random.between(area.low.y, area.high.y) / side);
            placed += place(kind, column, row) ? 1 : 0;
        }
    }

    void plant(const Land& land, const Recipe& recipe)
    {
        constexpr std::uint32_t kCells = 1U << kFinestDepth;
        constexpr double kSide = kTileSide / kCells;
        for (std::uint32_t row = 0; row < kCells; ++row) {
            for (std::uint32_t column = 0; column < kCells; ++column) {
                const Vec3 center = m_corner + Vec3{column + 0.5, row + 0.5, 0} * kSide;
                const bool wooded = land.woodedness(center.x, center.y) > recipe.woodsAbove;
                const double roll = m_random.unit();
                if (roll < (wooded ? 0.17 : 0.002))
                    place(SpawnKind::Tree, column, row);
                else if (roll < (wooded ? 0.27 : recipe.bushChance)
                    || (recipe.hedges && !wooded && land.hasHedge(center.x, center.y, kSide / 2)))
                    place(SpawnKind::Bush, column, row);
            }
        }
    }

    std::vector<Placement> take() { return std::move(m_spawns); }

private:
    Random m_random;
    Vec3 m_corner;
    const DryGround& m_ground;
    Quadtree m_tree;
    std::vector<Placement> m_spawns;
};

} // namespace

std::vector<Placement> spawnTile(
    std::uint64_t seed, const TileKey& key, const Vec3& corner, const Recipe& recipe, const DryGround& ground)
{
    Spawner spawner(Random(seed, 's', key.east, key.north), corner, ground);
    const int machines = std::min(1, recipe.smallCompounds / 3);
    spawner.scatter(SpawnKind::LargeCompound, recipe.largeCompounds, recipe.compoundArea);
    spawner.scatter(SpawnKind::SmallCompound, recipe.smallCompounds - 2 * machines, recipe.compoundArea);
    spawner.scatter(SpawnKind::Scrapper, machines, recipe.compoundArea);
    spawner.scatter(SpawnKind::Recombinator, machines, recipe.compoundArea);
    if (recipe.tankAreas.empty())
        spawner.scatter(SpawnKind::Tank, recipe.tanks);
    for (const Bounds& area : recipe.tankAreas)
        spawner.scatter(SpawnKind::Tank, recipe.tanks, area);
    spawner.scatter(SpawnKind::Wreck, recipe.wrecks);
    spawner.scatter(SpawnKind::Rock, recipe.rocks);
    spawner.plant(Land(seed), recipe);
    spawner.scatter(SpawnKind::Decal, recipe.decals);
    return spawner.take();
}

} // namespace sightline
