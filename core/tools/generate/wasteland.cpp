#include "core/tools/generate/wasteland.h"

#include "core/tools/generate/roster.h"

namespace sightline {
namespace {

constexpr UnitIndex kPlayer = 0;

/// The route is a diagonal that runs half a tile off the tiles' corners, and so enters a new tile every 700 m.
constexpr Vec3 kRouteStart{650, 150, 0};
constexpr double kRouteBearing = 45;

/// A little past the published wake radius, so that tanks arrive asleep.
constexpr double kStreamRadius = 1100;
constexpr double kForgetRadius = 2000;

double distanceToTile(const Vec3& place, const TileKey& key)
{
    const auto outside = [](double value, int tile) {
        return std::max({0.0, tile * kTileSide - value, value - (tile + 1) * kTileSide});
    };
    return length({outside(place.x, key.east), outside(place.y, key.north), 0});
}

/// Whether a vehicle there could get anywhere.
bool isOpenGround(NavMesh& navMesh, const Vec3& place)
{
    return std::ranges::any_of(std::array{45.0, 135.0, 225.0, 315.0}, [&](double bearing) {
        const std::vector<Vec3> way = navMesh.route(place, place + directionOf(bearing) * 250);
        return !way.empty() && groundDistance(way.front(), place) < 0.1;
    });
}

} // namespace

WastelandDirector::WastelandDirector(Field& field, int tanksPerTile, const Map& map, const HeightShader* shader)
    : m_shader(shader)
    , m_recipe{.largeCompounds = 1,
          .smallCompounds = 4,
          .tanks = tanksPerTile,
          .wrecks = 6,
          .rocks = 30,
          .woodsAbove = 0.8,
          .bushChance = 0.008,
          .hedges = false,
          .decals = 15}
    , m_encounters(field.match().info.seed, field.context().rules->world.fightChance, field.context().clock().ticks(60))
    , m_random(field.match().info.seed, 'p')
{
    const Vec3 start = map.empty() ? startOnLand(field) : startOnLevel(field, map);
    Unit player = makeUnit(3, kPlayer, "player", m_random);
    player.name = "Wanderer";
    field.addBot(std::move(player), start, directionOf(kRouteBearing), kInfinity);
    addTanks(field);
}

Vec3 WastelandDirector::startOnLand(Field& field)
{
    stream(field, kRouteStart);
    Vec3 start = kRouteStart;
    for (double reach = 10; !isOpenGround(field.navMesh(), start); reach += 5) {
        if (reach > kStreamRadius)
            refuse("this seed has no open ground to start on; try another");
        start = kRouteStart + directionOf(m_random.between(0, 360)) * reach;
    }
    return start;
}

Vec3 WastelandDirector::startOnLevel(Field& field, const Map& map)
{
    constexpr int kInterestsATile = 12;
    field.playOn(map, UnitClass::Mbt, 4 * kTileSide);
    const Level& level = *field.level();
    const auto tiles = static_cast<int>(
        std::max(1.0, std::round(level.bounds().size().x * level.bounds().size().y / kTileSide / kTileSide)));
    std::vector taken{level.placeNear(level.bounds().low)};
    for (int tank = 0; tank < tiles * m_recipe.tanks; ++tank)
        m_unmanned.push_back(taken.emplace_back(level.freePlaceNear(level.anyPlace(m_random), taken, 12)));
    for (int interest = 0; interest < tiles * kInterestsATile; ++interest) {
        m_interests.push_back(level.anyPlace(m_random));
        m_interestNames.emplace_back("place");
    }
    return taken.front();
}

void WastelandDirector::addTile(Field& field, const TileKey& key)
{
    const bool fresh = !m_tiles.contains(key);
    if (fresh) {
        Tile tile = makeTile(field.match().info.seed, key, m_recipe, m_shader);
        for (const Placement& spawn : tile.spawns) {
            if (spawn.kind == SpawnKind::Tank)
                m_unmanned.push_back(spawn.center);
        }
        m_tiles[key].terrain = tile.map.terrain;
        m_tiles[key].solids = tile.map.solids;
        field.addMap(std::move(tile.map));
    }
    Map ground;
    ground.terrain = m_tiles[key].terrain;
    field.addNavigation(key, dryGroundOf(ground, World(ground)), m_tiles[key].solids, fresh);
}

void WastelandDirector::stream(Field& field, const Vec3& player)
{
    for (const auto& [key, map] : m_tiles) {
        if (field.navMesh().has(key) && distanceToTile(player, key) > kForgetRadius)
            field.navMesh().drop(key);
    }
    const auto tileOf = [](double metres) { return static_cast<int>(std::floor(metres / kTileSide)); };
    for (int north = tileOf(player.y - kStreamRadius); north <= tileOf(player.y + kStreamRadius); ++north) {
        for (int east = tileOf(player.x - kStreamRadius); east <= tileOf(player.x + kStreamRadius); ++east) {
            if (!field.navMesh().has({east, north}) && distanceToTile(player, {east, north}) <= kStreamRadius)
                addTile(field, {east, north});
        }
    }
}

void WastelandDirector::addTanks(Field& field)
{
    // Allies are never checked, so tanks can meet only if they are of different clans.
    constexpr std::array kClans{"ash", "rust", "salt", "tar"};
    for (const Vec3& place : std::exchange(m_unmanned, {})) {
        const auto number = static_cast<UnitIndex>(field.bots().size());
        Random random(field.match().info.seed, 'u', number);
        Unit unit = makeUnit(random.below(15), number, kClans[number % kClans.size()], random);
        unit.ai = true;
        if (field.level() != nullptr || isOpenGround(field.navMesh(), place))
            field.addBot(std::move(unit), place, directionOf(random.between(0, 360)), 4);
    }
}

void WastelandDirector::prepare(Field& field)
{
    if (field.level() == nullptr && field.tick() % std::max(1, field.context().clock().ticks(1)) == 0) {
        stream(field, Vec3(field.bots()[kPlayer].vehicle.position()));
        addTanks(field);
    }
    for (const std::vector<Guide>& guides = field.match().map.guides; m_guidesRead < guides.size(); ++m_guidesRead) {
        if (const Guide& guide = guides[m_guidesRead]; guide.layer == "interest") {
            m_interests.push_back(*guide.position);
            m_interestNames.push_back(guide.label);
        }
    }
}

Errand WastelandDirector::nextErrand(Bot& bot, Field& field)
{
    if (bot.unit == kPlayer && field.level() != nullptr)
        return {"cross the land", field.level()->anyPlace(bot.random), 0, false, false};
    if (bot.unit == kPlayer) {
        const double done = dot(flat(bot.vehicle.position()) - kRouteStart, bot.front);
        const Vec3 ahead = kRouteStart + bot.front * (done + bot.random.between(400, 800));
        return {"cross the land", ahead + directionOf(bot.random.between(0, 360)) * 120, 0, false, false};
    }
    bot.front = directionOf(bot.random.between(0, 360));
    const auto interest = pickInterest(m_interests, bot.vehicle.position(), bot.random);
    if (!interest)
        return {"roam", bot.vehicle.position() + bot.front * 200, 2};
    return {
        "visit a " + m_interestNames[*interest], m_interests[*interest] + bot.front * 12, bot.random.between(5, 10)};
}

bool WastelandDirector::willFight(const Bot& bot, const Bot& enemy, Field& field)
{
    constexpr double kMeetingRange = 250;
    if (bot.unit == kPlayer || enemy.unit == kPlayer)
        return true;
    if (!field.isAwake(enemy.unit) || distance(bot.vehicle.position(), enemy.vehicle.position()) > kMeetingRange)
        return false;
    const Encounters::Meeting meeting = m_encounters.meet(bot.unit, enemy.unit, field.tick());
    if (meeting.fresh) {
        Guide guide;
        guide.layer = "meeting";
        guide.label = fmt::format("{} {}", meeting.fight ? "fights" : "passes", field.context().label(enemy.unit));
        guide.unit = bot.unit;
        guide.position = PoseSample::of(0, bot.vehicle.pose()).pose().position;
        guide.until = field.after(8);
        field.addGuide(std::move(guide));
    }
    return meeting.fight;
}

} // namespace sightline
