#include "core/tools/generate/sniping.h"

#include "core/tools/generate/staging.h"

namespace sightline {

void SniperDirector::layOutValley(Field& field, std::uint64_t seed, Random& random)
{
    constexpr double kSide = 640;
    const auto height = [land = Land(seed, 0.4)](double x, double y) {
        return land.height(x, y) + std::min(1.0, (x * x + y * y) / 9e4) * 24;
    };
    const auto& onGround = m_onGround = [height](const Vec3& place) {
        return Vec3{std::round(place.x), std::round(place.y),
            std::round(height(std::round(place.x), std::round(place.y)) * 10) / 10};
    };
    Map map;
    map.terrain.push_back(tileOf("valley", {-kSide / 2, -kSide / 2, 0}, kSide, 8, height));
    constexpr std::array kPerches{
        std::pair("skyline", 1.5), std::pair("thicket", 0.6), std::pair("ruin", 0.8), std::pair("meadow", 1.2)};
    for (int index = 0; index < 12; ++index) {
        const auto [kind, factor] = kPerches[index % kPerches.size()];
        const Vec3& place = m_perches.emplace_back(onGround(directionOf(30.0 * index) * random.between(150, 230)));
        map.zones.push_back({{fmt::format("{}-{}", kind, index + 1), 0, {}}, Box::turned(place, {14, 14, 10}), factor});
        if (factor < 1)
            map.foliage.push_back(plantOn(
                fmt::format("bush-{}", index + 1), FoliageKind::Bush, place - normalized(flat(place)) * 3, {6, 6, 3}));
        if (index % 3 == 0)
            map.solids.push_back(blockOn(fmt::format("tent-{}", index / 3 + 1),
                onGround(directionOf(30.0 * index) * 16) - Vec3{0, 0, 1}, {7, 5, 3.6}));
    }
    field.addMap(std::move(map));
}

/// The level's own perches, or else a ring of places, each as far out as it can be and still look on the camp.
void SniperDirector::takeLevel(Field& field, const Map& map)
{
    constexpr double kFurthest = 230;
    field.playOn(map, UnitClass::Infantry, 3 * kFurthest);
    const Level& level = *field.level();
    const double reach = std::min(kFurthest, 0.45 * std::min(level.bounds().size().x, level.bounds().size().y));
    m_camp = level.placeNear(level.bounds().center());
    m_onGround = [&level, camp = m_camp, scale = reach / kFurthest](
                     const Vec3& offset) { return level.placeNear(camp + offset * scale); };
    const auto add = [&](const Vec3& place) {
        if (std::ranges::count(m_perches, place) == 0)
            m_perches.push_back(place);
    };
    for (const Zone& zone : map.zones) {
        if (zone.perch)
            add(level.placeNear(zone.box.center));
    }
    const Vec3 eye{0, 0, 1.6};
    for (int index = m_perches.size() > 1 ? 12 : 0; index < 12; ++index) {
        Vec3 place;
        for (const double share : {1.0, 0.85, 0.7, 0.55, 0.4}) {
            place = m_onGround(directionOf(30.0 * index) * (share * kFurthest));
            if (!field.world().trace({{place + eye, m_camp + eye}}).blocker)
                break;
        }
        add(place);
    }
}

SniperDirector::SniperDirector(Field& field, const GenerateOptions& options)
{
    Random random(options.seed, 's');
    options.map.empty() ? layOutValley(field, options.seed, random) : takeLevel(field, options.map);

    const int snipers = std::max(1, *options.units / 3);
    for (int number = 0; number < *options.units; ++number) {
        const bool snipes = number < snipers;
        Unit unit = unitOf(UnitClass::Infantry, snipes ? "Sniper" : "Counter", number, snipes ? "snipers" : "camp",
            snipes ? 400 : 220);
        unit.camo = snipes ? 0.6 : 0.1;
        unit.mind = snipes ? "" : "countersniper";
        if (snipes && number % 2 == 1)
            unit.equipment = {"suppressor"};
        const Vec3 place = snipes ? m_perches[static_cast<std::size_t>(number) * 5 % m_perches.size()]
                                  : m_onGround(directionOf(random.between(0, 360)) * random.between(28, 55));
        Bot& bot
            = field.addBot(std::move(unit), place, normalized(flat(place - m_camp)) * (snipes ? -1 : 1), kInfinity);
        bot.vehicle.setTopSpeed(4.5);
        bot.errand.goal = place;
        bot.restsUntil = field.after(random.between(3, 8));
    }
}

Errand SniperDirector::nextErrand(Bot& bot, Field& /*field*/)
{
    const auto here = std::ranges::find(m_perches, bot.errand.goal) - m_perches.begin();
    return {
        "change perch", m_perches[(static_cast<std::size_t>(here) + 1) % m_perches.size()], bot.random.between(3, 8)};
}

void SniperDirector::play(Bot& bot, Field& field)
{
    const double seconds = field.context().clock().seconds(1);
    const bool snipes = field.statsOf(bot.unit).mind == Mind::None;
    Meter highest;
    for (const Bot& other : field.bots()) {
        const Meter meter
            = snipes ? field.meters().meter(other.unit, bot.unit) : field.meters().meter(bot.unit, other.unit);
        highest = meter.value > highest.value ? meter : highest;
    }
    if (!bot.vehicle.arrived())
        return bot.vehicle.drive(seconds, false, field.world());
    if (snipes || highest.lastKnown)
        bot.vehicle.turnTo(bearingOf((snipes ? m_camp : *highest.lastKnown) - bot.vehicle.position()), seconds);
    if (bot.restsUntil == kNever)
        bot.restsUntil = field.after(bot.errand.restSeconds);
    if (field.tick() < bot.restsUntil || (!snipes && highest.state <= Alert::Cover))
        return;
    if (snipes && highest.state >= (bot.random.chance(0.6) ? Alert::NearFire : Alert::AccurateFire)) {
        const Errand errand = nextErrand(bot, field);
        const Vec3& from = bot.vehicle.position();
        const std::vector<Vec3> way
            = field.level() != nullptr ? field.route(from, errand.goal) : std::vector{from, errand.goal};
        return setOut(bot, field, errand, way.empty() ? std::vector{from} : way);
    }
    field.happen(Fire{bot.unit, {}, {}});
    bot.restsUntil = field.after(bot.random.between(2.5, 5));
}

} // namespace sightline
