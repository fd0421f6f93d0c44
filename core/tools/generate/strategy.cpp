#include "core/tools/generate/strategy.h"

#include "core/tools/generate/staging.h"
#include "core/tools/generate/traffic.h"

namespace sightline {
namespace {

struct Arm {
    UnitClass unitClass;
    const char* callsign;
    double viewRange;
    double speed;
    double radar = 0;
    double sonar = 0;
    std::optional<double> level = {};
};

constexpr Arm kTank{UnitClass::Mbt, "Tank", 90, 7};
constexpr Arm kSquad{UnitClass::Infantry, "Squad", 70, 3};
constexpr std::array kArms{kTank, kSquad, Arm{UnitClass::Aircraft, "Hawk", 110, 30, 0, 0, 110},
    Arm{UnitClass::Ship, "Frigate", 120, 8, 0, 130, -1.5}, kTank, Arm{UnitClass::Afv, "Radar", 80, 6, 220}, kSquad,
    kTank, Arm{UnitClass::Ship, "Diver", 60, 5, 0, 100, -13}, kSquad, kTank, kSquad, kTank, kSquad, kTank};

/// Hills that rise through several terraces, cut by a channel every 700 m.
double strategyHeight(const Land& land, double x, double y)
{
    constexpr double kSpacing = 700;
    const double across = x + 50 * sinCos(y / 3).sin;
    const double inland
        = std::clamp((std::abs(across - kSpacing * (std::floor(across / kSpacing) + 0.5)) - 45) / 70, 0.0, 1.0);
    const double share = inland * inland * (3 - 2 * inland);
    return -20 + share * (23 + std::max(0.0, land.height(2 * x, 2 * y)));
}

} // namespace

Vec3 StrategyDirector::anywhere(Random& random) const
{
    const double east = std::round(random.between(m_area.low.x, m_area.high.x));
    return {east, std::round(random.between(m_area.low.y, m_area.high.y)), 0};
}

void StrategyDirector::layOutLand(Field& field, std::uint64_t seed, Random& random) const
{
    const Land land(seed, 1.7);
    Map map;
    map.terrain.push_back(
        tileOf("land", {}, m_side, 8, [&](double x, double y) { return strategyHeight(land, x, y); }));
    map.terrain.back().water = 0;
    for (int attempt = 0; attempt < m_side * m_side / 500; ++attempt) {
        Vec3 place = anywhere(random);
        place.z = std::round(strategyHeight(land, place.x, place.y));
        if (place.z > 2 && land.woodedness(place.x, place.y) > 0.7)
            map.foliage.push_back(
                plantOn(fmt::format("tree-{}", map.foliage.size() + 1), FoliageKind::Canopy, place, {7, 7, 10}));
    }
    field.addMap(std::move(map));
}

StrategyDirector::StrategyDirector(Field& field, const GenerateOptions& options)
    : m_side(8 * std::ceil(std::max(700.0, 1000 * std::sqrt(*options.units / 100.0)) / 8))
    , m_area{{20, 20, 0}, {m_side - 20, m_side - 20, 0}}
{
    Random random(options.seed, 'y');
    bool hasSea = true;
    if (options.map.empty()) {
        layOutLand(field, options.seed, random);
    } else {
        field.playOn(options.map, UnitClass::Mbt, m_side);
        const Squares& squares = field.level()->grid().squares();
        m_area = {squares.centerOf(0), squares.centerOf(squares.size() - 1)};
        int deep = 0;
        for (int attempt = 0; attempt < 1000; ++attempt)
            deep += suits(UnitClass::Ship, anywhere(random), field) ? 1 : 0;
        hasSea = deep > 10;
    }
    for (int number = 0; number < *options.units; ++number) {
        const Arm& listed = kArms[number / 2 % kArms.size()];
        const Arm& arm = listed.unitClass == UnitClass::Ship && !hasSea ? kTank : listed;
        Unit unit = unitOf(arm.unitClass, arm.callsign, number, number % 2 == 0 ? "blue" : "red", arm.viewRange);
        unit.radarRange = arm.radar > 0 ? std::optional(arm.radar) : std::nullopt;
        unit.sonarRange = arm.sonar > 0 ? std::optional(arm.sonar) : std::nullopt;
        if (arm.unitClass == UnitClass::Ship)
            unit.dims.length = 30;
        const bool onLevel = field.level() != nullptr && !arm.level;
        Vec3 place = onLevel ? field.level()->anyPlace(random) : anywhere(random);
        while (!onLevel && !suits(arm.unitClass, place, field))
            place = anywhere(random);
        Vehicle& vehicle = field
                               .addBot(std::move(unit), place, directionOf(random.between(0, 360)),
                                   std::max(2.0, *options.duration / 30))
                               .vehicle;
        vehicle.setTopSpeed(arm.speed);
        if (arm.level && arm.unitClass == UnitClass::Ship)
            vehicle.holdLevel(*arm.level + *field.world().waterAt(place.x, place.y, 0));
        else if (arm.level)
            vehicle.holdLevel(*arm.level + (field.level() != nullptr ? std::ceil(options.map.bounds().high.z) : 0));
    }
}

bool StrategyDirector::suits(UnitClass unitClass, const Vec3& place, const Field& field) const
{
    const auto ground = field.world().groundAt(place.x, place.y);
    if (unitClass == UnitClass::Ship)
        return ground && *ground < field.world().waterAt(place.x, place.y, 0).value_or(-kInfinity) - 16;
    if (field.level() != nullptr)
        return !m_area.isBeside({place, place});
    return ground && (unitClass == UnitClass::Aircraft || *ground > 1);
}

Errand StrategyDirector::nextErrand(Bot& bot, Field& field)
{
    const UnitClass unitClass = field.match().units[bot.unit].unitClass;
    const bool flies = unitClass == UnitClass::Aircraft;
    const Vec3 from = flat(bot.vehicle.position());
    for (int attempt = 0; attempt < 12; ++attempt) {
        const double turn = bot.random.between(-15, 15) * (1 + attempt);
        const Vec3 goal
            = from + directionOf(bot.vehicle.pose().hull.yaw + turn) * bot.random.between(60, 140) * (flies ? 3 : 1);
        if (field.level() != nullptr && !flies && unitClass != UnitClass::Ship) {
            if (!field.route(bot.vehicle.position(), goal).empty())
                return {"advance", goal, bot.random.between(0, 6)};
        } else if (std::ranges::all_of(std::array{0.25, 0.5, 0.75, 1.0},
                       [&](double share) { return suits(unitClass, mix(from, goal, share), field); }))
            return {"advance", goal, flies ? 0 : bot.random.between(0, 6)};
    }
    return {"wait", field.level() != nullptr && flies ? anywhere(bot.random) : from, 1};
}

void StrategyDirector::play(Bot& bot, Field& field)
{
    if (bot.vehicle.arrived() && bot.restsUntil == kNever)
        bot.restsUntil = field.after(bot.errand.restSeconds);
    if (field.tick() >= bot.restsUntil) {
        bot.errand = nextErrand(bot, field);
        const UnitClass unitClass = field.match().units[bot.unit].unitClass;
        const bool findsItsWay
            = field.level() != nullptr && unitClass != UnitClass::Aircraft && unitClass != UnitClass::Ship;
        bot.vehicle.follow(
            findsItsWay ? field.route(bot.vehicle.position(), bot.errand.goal) : std::vector{bot.errand.goal});
        bot.restsUntil = kNever;
    }
    driveInTraffic(bot, field, false);

    constexpr double kReach = 80;
    if ((field.tick() + static_cast<Tick>(bot.unit)) % field.context().clock().ticks(7) != 0)
        return;
    const auto enemy = std::ranges::find_if(field.bots(), [&](const Bot& other) {
        return groundDistance(other.vehicle.position(), bot.vehicle.position()) < kReach && other.alive()
            && field.isKnownTo(bot, other.unit);
    });
    if (enemy == field.bots().end())
        return;
    field.happen(Fire{bot.unit, {}, {}});
    if (!bot.random.chance(0.5))
        return;
    field.happen(Hit{enemy->unit, bot.unit});
    if (--enemy->health <= 0)
        field.happen(Destroyed{enemy->unit, bot.unit});
}

} // namespace sightline
