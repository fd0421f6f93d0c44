#include "core/tools/generate/night_raid.h"

#include "core/tools/generate/staging.h"

namespace sightline {
namespace {

constexpr double kBlock = 28;
constexpr double kWalk = 1.4;
constexpr double kRun = 4.5;

/// The enemy whom the guard suspects most.
std::pair<UnitIndex, Meter> suspectOf(const Bot& guard, Field& field)
{
    std::pair<UnitIndex, Meter> most{kNoUnit, {}};
    for (const Bot& enemy : field.bots()) {
        const Meter meter = field.meters().meter(guard.unit, enemy.unit);
        if (std::pair(meter.state, meter.value) > std::pair(most.second.state, most.second.value))
            most = {enemy.unit, meter};
    }
    return most;
}

} // namespace

void RaidDirector::layOutDepot(Field& field, Random& random) const
{
    Map map;
    map.terrain.push_back(
        tileOf("depot", {-kBlock, -kBlock, 0}, (m_blocks + 2) * kBlock, 4, [](double, double) { return 0.0; }));
    for (int index = 0; index < (m_blocks + 1) * (m_blocks + 1); ++index) {
        const int east = index % (m_blocks + 1);
        const int north = index / (m_blocks + 1);
        if (random.chance(0.55))
            map.lamps.push_back({{fmt::format("lamp-{}", map.lamps.size() + 1), 0, {}},
                crossing(east, north) + Vec3{2, 2, 4}, std::round(random.between(14, 20)), 1, {}, {}});
        if (east == m_blocks || north == m_blocks)
            continue;
        const Vec3 middle = crossing(east, north) + Vec3{kBlock, kBlock, 0} / 2;
        map.solids.push_back(blockOn(fmt::format("hut-{}", map.solids.size() + 1), middle,
            {std::round(random.between(9, 19)), std::round(random.between(9, 19)), 3.5}));
        map.foliage.push_back(plantOn(fmt::format("bush-{}", map.foliage.size() + 1), FoliageKind::Bush,
            middle + Vec3{random.chance(0.5) ? 11.5 : -11.5, std::round(random.between(-8, 8)), 0}, {3, 4, 2.4}));
    }
    field.addMap(std::move(map));
}

/// The raid is where the lamps are. A level with none gets some, or no guard would see a thing.
void RaidDirector::takeLevel(Field& field, const Map& map)
{
    Bounds lit;
    for (const Lamp& lamp : map.lamps)
        lit.add(lamp.position);
    const auto center
        = lit.empty() ? std::nullopt : std::optional(std::ranges::min(map.lamps, {}, [&](const Lamp& lamp) {
              return distance(lamp.position, lit.center());
          }).position);
    field.playOn(map, UnitClass::Infantry, (m_blocks + 2) * kBlock, center);
    const Bounds& bounds = field.level()->bounds();
    Map lamps;
    for (int index = 0; index < (m_blocks + 1) * (m_blocks + 1); ++index) {
        const int row = index / (m_blocks + 1);
        const Vec3 share = Vec3{index % (m_blocks + 1) + 0.5, row + 0.5, 0} / (m_blocks + 1);
        const Vec3 wish = bounds.low + Vec3{bounds.size().x * share.x, bounds.size().y * share.y, 0};
        m_crossings.push_back(field.level()->freePlaceNear(wish, m_crossings, 1));
        if (map.lamps.empty() && index % 2 == 0)
            lamps.lamps.push_back(
                {{fmt::format("raid-lamp-{}", index / 2 + 1), 0, {}}, m_crossings.back() + Vec3{0, 0, 2.4},
                    std::min(16.0, std::ceil(length(bounds.size()) / (m_blocks + 1) / 2)), 1, {}, {}});
    }
    field.addMap(std::move(lamps));
}

RaidDirector::RaidDirector(Field& field, const GenerateOptions& options)
    : m_blocks(std::max(2, static_cast<int>(std::ceil(std::sqrt(*options.units * 1.2)))))
{
    Random random(options.seed, 'n');
    options.map.empty() ? layOutDepot(field, random) : takeLevel(field, options.map);

    const int intruders = std::max(1, *options.units / 5);
    for (int number = 0; number < *options.units; ++number) {
        const bool intrudes = number < intruders;
        Unit unit = unitOf(UnitClass::Infantry, intrudes ? "Shade" : "Guard", number, intrudes ? "raiders" : "guards",
            intrudes ? 60 : 36);
        unit.mind = intrudes ? "" : "guard";
        unit.alertness = intrudes ? 1 : std::round(random.between(8, 14)) / 10;
        const Vec3 place = intrudes
            ? crossing(number % (m_blocks + 1), 0) - Vec3{0, m_crossings.empty() ? kBlock * 0.8 : 0, 0}
            : crossing(number % (m_blocks + 1), 1 + number / (m_blocks + 1) % m_blocks);
        field.addBot(std::move(unit), place, {0, 1, 0}, kInfinity);
    }
}

Vec3 RaidDirector::crossing(int east, int north) const
{
    if (!m_crossings.empty())
        return m_crossings[std::clamp(north, 0, m_blocks) * (m_blocks + 1) + std::clamp(east, 0, m_blocks)];
    return {std::clamp(east, 0, m_blocks) * kBlock, std::clamp(north, 0, m_blocks) * kBlock, 0};
}

Vec3 RaidDirector::crossingNear(const Vec3& place) const
{
    if (!m_crossings.empty())
        return std::ranges::min(m_crossings, {}, [&](const Vec3& other) { return groundDistance(other, place); });
    return crossing(static_cast<int>(std::lround(place.x / kBlock)), static_cast<int>(std::lround(place.y / kBlock)));
}

Errand RaidDirector::nextErrand(Bot& bot, Field& field)
{
    const bool guards = field.statsOf(bot.unit).mind == Mind::Guard;
    const Vec3 way = directionOf(90.0 * static_cast<double>(bot.random.below(4))) * kBlock;
    return {guards ? "patrol" : "creep", crossingNear((guards ? bot.home : bot.vehicle.position()) + way),
        bot.random.between(1, 5)};
}

/// Straight there if no hut is in the way, and otherwise along the lanes.
void RaidDirector::go(Bot& bot, Field& field, const Errand& errand) const
{
    const Vec3 from = bot.vehicle.position();
    if (field.level() != nullptr) {
        const std::vector<Vec3> way = field.route(from, errand.goal);
        return setOut(bot, field, errand, way.empty() ? std::vector{from} : way);
    }
    const Vec3 waist{0, 0, 1};
    std::vector<Vec3> way{from};
    if (field.world().trace({{from + waist, errand.goal + waist}, field.tick()}).blocker)
        way.insert(way.end(),
            {crossingNear(from), {crossingNear(errand.goal).x, crossingNear(from).y, 0}, crossingNear(errand.goal)});
    way.push_back(errand.goal);
    way.erase(std::ranges::unique(way).begin(), way.end());
    setOut(bot, field, errand, std::move(way));
}

void RaidDirector::guard(Bot& bot, Field& field)
{
    const Clock& clock = field.context().clock();
    const auto [suspect, meter] = suspectOf(bot, field);
    auto& [mood, since] = m_moods[bot.unit];
    const bool changed = std::exchange(mood, meter.state) != meter.state;
    since = changed ? field.tick() - 1 : since;
    const bool holds = mood == Alert::Look || (mood == Alert::Combat && meter.gain > 0);
    if (holds) {
        bot.vehicle.turnTo(bearingOf(*meter.lastKnown - bot.vehicle.position()), clock.seconds(1));
        bot.restsUntil = field.after(0.5);
        if (const Tick ready = since + clock.ticks(field.context().rules->stealth.reaction);
            mood == Alert::Combat && field.tick() >= ready && (field.tick() - ready) % clock.ticks(1.5) == 0)
            field.happen(Fire{bot.unit, {}, {}});
        return;
    }
    const bool hunts = mood != Alert::Idle;
    if (changed || field.tick() >= bot.restsUntil) {
        const Vec3 place = hunts ? PoseSample::of(0, {*meter.lastKnown, {}, {}, {}, {}}).pose().position : bot.home;
        if (hunts && groundDistance(place, bot.vehicle.position()) < 4)
            go(bot, field, {"search", place + directionOf(90.0 * static_cast<double>(bot.random.below(4))) * 3, 1});
        else
            go(bot, field,
                hunts         ? Errand{"investigate", place, 1}
                    : changed ? Errand{"return", place, 2}
                              : nextErrand(bot, field));
    }
    bot.vehicle.setTopSpeed(hunts ? 2 * kWalk : kWalk);
    bot.vehicle.drive(clock.seconds(1), false, field.world());
}

void RaidDirector::intrude(Bot& bot, Field& field)
{
    const auto chases
        = [&](const Bot& other) { return field.meters().meter(other.unit, bot.unit).state >= Alert::Investigate; };
    const auto chaser = std::ranges::find_if(field.bots(), chases);
    if (chaser != field.bots().end() && (bot.errand.label != "flee" || bot.vehicle.arrived())) {
        const double away = 90 * std::round(bearingOf(bot.vehicle.position() - chaser->vehicle.position()) / 90);
        const Vec3 corner = crossingNear(bot.vehicle.position() + directionOf(away) * kBlock);
        go(bot, field,
            {"flee", crossingNear(corner + directionOf(away + (bot.random.chance(0.5) ? 90 : -90)) * kBlock), 6});
    } else if (field.tick() >= bot.restsUntil) {
        go(bot, field, nextErrand(bot, field));
    }
    bot.vehicle.setTopSpeed(bot.errand.label == "flee" ? kRun : kWalk);
    bot.vehicle.drive(field.context().clock().seconds(1), false, field.world());
}

void RaidDirector::play(Bot& bot, Field& field)
{
    if (bot.vehicle.arrived() && bot.restsUntil == kNever)
        bot.restsUntil = field.after(bot.errand.restSeconds);
    if (field.statsOf(bot.unit).mind == Mind::Guard)
        guard(bot, field);
    else
        intrude(bot, field);
}

} // namespace sightline
