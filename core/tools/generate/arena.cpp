#include "core/tools/generate/arena.h"

#include "core/tools/generate/battle.h"
#include "core/tools/generate/roster.h"

namespace sightline {
namespace {

int tilesASide(const GenerateOptions& options)
{
    constexpr double kUnitsPerTile = 30;
    return options.map.empty() ? std::max(1, static_cast<int>(std::lround(std::sqrt(*options.units / kUnitsPerTile))))
                               : 1;
}

/// `size` is that of one tile's share of the arena.
Recipe recipeFor(const GenerateOptions& options, const Vec3& size)
{
    Recipe recipe;
    if (options.scenario == ScenarioKind::Town)
        recipe = {
            .relief = 0.45, .largeCompounds = 20, .smallCompounds = 36, .wrecks = 16, .rocks = 10, .woodsAbove = 0.8};
    if (options.scenario == ScenarioKind::Forest)
        recipe = {.largeCompounds = 0, .smallCompounds = 3, .woodsAbove = 0.42, .bushChance = 0.04, .hedges = false};
    if (!options.map.empty() && options.scenario != ScenarioKind::Town)
        recipe.largeCompounds = recipe.smallCompounds = 0; // A user's ground is not levelled for them.
    // Twice the cells that are needed, since some will be cut off by water or cliffs.
    recipe.tanks = 2 * (*options.units / (tilesASide(options) * tilesASide(options)) + 4);
    recipe.tankAreas = {{{size.x * 0.1, size.y * 0.03, 0}, {size.x * 0.9, size.y * 0.2, 0}},
        {{size.x * 0.1, size.y * 0.8, 0}, {size.x * 0.9, size.y * 0.97, 0}}};
    recipe.compoundArea = {{0, kTileSide / 8, 0}, {kTileSide, kTileSide * 7 / 8, 0}};
    return recipe;
}

std::vector<Tile> layOutGround(Field& field, const GenerateOptions& options, const Bounds& arena)
{
    const int side = tilesASide(options);
    const Recipe recipe = recipeFor(options, arena.size() / side);
    std::vector<Tile> tiles;
    if (options.map.empty()) {
        for (int index = 0; index < side * side; ++index) {
            const Tile& tile
                = tiles.emplace_back(makeTile(options.seed, {index % side, index / side}, recipe, options.shader));
            field.addMap(tile.map);
            field.addNavigation(tile.key, dryGroundOf(tile.map, field.world()), tile.map.solids);
        }
        return tiles;
    }
    field.addMap(options.map);
    const DryGround ground = dryGroundOf(options.map, field.world());
    tiles.push_back(dressTile(options.seed, arena.low, recipe, ground));
    if (options.map.solids.empty() && options.map.foliage.empty())
        field.addMap(tiles.back().map); // A bare heightmap gets cover; a furnished map is left as it is.
    field.addNavigation({}, ground, field.match().map.solids);
    return tiles;
}

/// The tile's tank cells in the largest stretch of drivable ground: those in its southern half, then the others.
std::array<std::vector<Vec3>, 2> startsOf(const Tile& tile, double middle, NavMesh& navMesh)
{
    std::vector<std::vector<Vec3>> stretches;
    for (const Placement& spawn : tile.spawns) {
        const std::vector<Vec3> here
            = spawn.kind == SpawnKind::Tank ? navMesh.route(spawn.center, spawn.center) : std::vector<Vec3>{};
        if (here.empty() || groundDistance(here.front(), spawn.center) > 0.1)
            continue;
        const auto joined = std::ranges::find_if(
            stretches, [&](const auto& stretch) { return !navMesh.route(spawn.center, stretch.front()).empty(); });
        (joined != stretches.end() ? *joined : stretches.emplace_back()).push_back(spawn.center);
    }
    std::ranges::stable_sort(stretches, std::greater{}, [](const auto& stretch) { return stretch.size(); });
    std::array<std::vector<Vec3>, 2> starts;
    for (const std::vector<Vec3>& stretch : stretches) {
        for (const Vec3& place : stretch)
            starts[place.y < middle ? 0 : 1].push_back(place);
    }
    return starts;
}

/// On a level of floors, which the navigation mesh cannot take: along its southern and its northern end.
std::array<std::vector<Vec3>, 2> startsOnFloors(Field& field, const GenerateOptions& options)
{
    constexpr double kApart = 12;
    field.playOn(options.map, UnitClass::Mbt, kTileSide);
    const Bounds& bounds = field.level()->bounds();
    Random random(options.seed, 'a');
    std::array<std::vector<Vec3>, 2> starts;
    std::vector<Vec3> taken;
    for (int index = 0; index < 2 * *options.units; ++index) {
        const Vec3 wish = bounds.low
            + Vec3{bounds.size().x * random.between(0.1, 0.9), bounds.size().y * (index % 2 == 0 ? 0.08 : 0.92), 0};
        starts[index % 2].push_back(taken.emplace_back(field.level()->freePlaceNear(wish, taken, kApart)));
    }
    return starts;
}

} // namespace

Bounds arenaOf(const GenerateOptions& options)
{
    constexpr double kSmallestMap = 200;
    if (options.map.empty())
        return {{}, Vec3{kTileSide, kTileSide, 0} * tilesASide(options)};
    Bounds ground;
    for (const TerrainTile& tile : options.map.terrain)
        ground.add(tile.bounds());
    ground = ground.empty() ? options.map.bounds() : ground;
    if (std::min(ground.size().x, ground.size().y) < kSmallestMap)
        refuse("the map is {:.0f} × {:.0f} m, and a match needs at least {} m a side; are its --cell, --scale and "
               "--up right?",
            ground.size().x, ground.size().y, kSmallestMap);
    const Vec3 half = Vec3{std::min(kTileSide, ground.size().x), std::min(kTileSide, ground.size().y), 0} / 2;
    return {flat(ground.center()) - half, flat(ground.center()) + half};
}

std::unique_ptr<Director> setUpArena(Field& field, const GenerateOptions& options)
{
    const Bounds arena = arenaOf(options);
    const double depth = arena.size().y / tilesASide(options);
    std::vector<std::array<std::vector<Vec3>, 2>> starts;
    const bool onFloors = !options.map.empty() && options.map.terrain.empty();
    if (onFloors)
        starts.push_back(startsOnFloors(field, options));
    for (const Tile& tile : onFloors ? std::vector<Tile>{} : layOutGround(field, options, arena))
        starts.push_back(startsOf(tile, arena.low.y + depth * (tile.key.north + 0.5), field.navMesh()));

    const bool pve = options.scenario == ScenarioKind::Pve;
    const int southern = pve ? std::max(1, *options.units / 4) : (*options.units + 1) / 2;
    const double health
        = std::max(3.0, *options.duration / 60); // So that the fighting lasts about as long as the match.
    Random random(options.seed, 'r');
    for (int number = 0; number < *options.units; ++number) {
        const std::size_t side = number < southern ? 0 : 1;
        const auto slot = static_cast<std::size_t>(side == 0 ? number : number - southern);
        const std::vector<Vec3>& places = starts[slot % starts.size()][side];
        if (slot / starts.size() >= places.size())
            refuse("the ground has drivable room for only {} vehicles on its {} side; use fewer units, or another seed "
                   "or map",
                slot, side == 0 ? "southern" : "northern");
        Unit unit = makeUnit(slot, number, side == 0 ? "blue" : "red", random);
        unit.ai = pve && side == 1;
        field.addBot(std::move(unit), places[slot / starts.size()], {0, side == 0 ? 1.0 : -1.0, 0},
            health * (pve ? (side == 0 ? 2 : 0.5) : 1));
    }
    return std::make_unique<BattleDirector>(arena, 0.8 * depth, field.context().clock().ticks(*options.duration));
}

} // namespace sightline
