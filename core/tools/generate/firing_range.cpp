#include "core/tools/generate/firing_range.h"

#include "core/tools/generate/roster.h"

namespace sightline {
namespace {

enum class Drill { StaleRange, Override, ThroughSmoke };

constexpr double kLaneWidth = 320;
constexpr double kRangeDepth = 1700;
constexpr double kDrillSeconds = 30;
constexpr Vec3 kMarkerFromGun{-30, 380, 0};

Drill drillOf(UnitIndex lane)
{
    return static_cast<Drill>(lane % 3);
}

/// Level ground with a ridge behind the targets, which stops what misses them.
Map rangeMap(UnitIndex lanes, Random& random)
{
    constexpr double kCell = 20;
    auto heights = std::make_shared<HeightGrid>();
    heights->columns = static_cast<std::uint32_t>((lanes + 1) * kLaneWidth / kCell) + 1;
    heights->rows = static_cast<std::uint32_t>((kRangeDepth + 100) / kCell) + 1;
    for (std::size_t index = 0; index < std::size_t{heights->columns} * heights->rows; ++index) {
        const std::size_t row = index / heights->columns;
        const double up = std::clamp((static_cast<double>(row) * kCell - 1520) / 200, 0.0, 1.0);
        heights->values.push_back(std::round(up * up * (3 - 2 * up) * random.between(44, 50)));
    }
    Map map;
    map.terrain.push_back({{"range", 0, {}}, {-kLaneWidth, -100, 0}, kCell, heights, {}});
    for (UnitIndex lane = 0; lane < lanes; ++lane) {
        const Vec3 gun{lane * kLaneWidth, 0, 0};
        map.solids.push_back({{fmt::format("marker-{}", lane + 1), 0, {}},
            Box::turned(gun + kMarkerFromGun + Vec3{0, 0, 2}, {6, 1, 4}), {}, false, {}});
        for (int tree = 0; tree < 24; ++tree) {
            const Vec3 place{std::round(gun.x + random.between(-160, 160)), std::round(random.between(1330, 1410)), 4};
            map.foliage.push_back({{fmt::format("tree-{}-{}", lane + 1, tree + 1), 0, {}}, FoliageKind::Canopy,
                FoliageShape::Ellipsoid, Box::turned(place, {8, 8, 9}), {}});
        }
    }
    return map;
}

/// On a user's level: the longest line of fire that a few hundred tries find, clear of the places that are taken.
Segment findLane(const Field& field, std::span<const Vec3> taken, Random& random)
{
    constexpr int kTries = 400;
    constexpr double kLongest = 1300;
    constexpr double kApart = 12;
    const Vec3 up{0, 0, 1.5};
    std::optional<Segment> best;
    for (int attempt = 0; attempt < kTries; ++attempt) {
        const Vec3 gun = field.level()->anyPlace(random);
        const Segment lane{gun, field.level()->anyPlace(random)};
        const auto isFar = [&](const Vec3& other) {
            return std::min(groundDistance(other, lane.from), groundDistance(other, lane.to)) > kApart;
        };
        const double span = length(lane.step());
        if (span > (best ? length(best->step()) : kApart) && span <= kLongest && std::ranges::all_of(taken, isFar)
            && !field.world().trace({.ray = {lane.from + up, lane.to + up}, .channel = Channel::Shell}).blocker)
            best = lane;
    }
    if (!best)
        refuse("the map has open lines of fire for only {}; use fewer units", counted(taken.size() / 2, "gunner"));
    return *best;
}

void runDrill(const Bot& gunner, const Bot& target, const Vec3& marker, Drill drill, Field& field)
{
    const MatchContext& context = field.context();
    const Tick phase = field.tick() % context.clock().ticks(kDrillSeconds);
    const auto at = [&](double seconds) { return phase == context.clock().ticks(seconds); };
    const auto aimAt = [&](const Vec3& point) {
        const Vec3 pivot = PlacedBody(context.declaredStats(gunner.unit).body, gunner.vehicle.pose()).gunPivot;
        field.aim(gunner.unit, reticleOn(point, pivot, context.rules->fcs.sightOffset));
    };
    const auto order = [&](GunnerAction action, const char* value = "") { field.order(gunner.unit, action, value); };
    const auto aimAtTarget = [&] { aimAt(middleOf(context.declaredStats(target.unit).body, target.vehicle.pose())); };
    if (field.tick() == 1) {
        order(GunnerAction::Zoom, "12");
        order(GunnerAction::Ammo, drill == Drill::StaleRange ? R"("he")" : R"("heat")");
    }
    if (drill == Drill::StaleRange) {
        if (at(2))
            aimAt(marker);
        if (at(3) || at(16))
            order(GunnerAction::Lase);
        if (at(5))
            aimAtTarget();
    } else if (at(6)) {
        aimAtTarget();
        order(GunnerAction::Mark);
    } else if (at(24)) {
        order(GunnerAction::Clear);
        order(GunnerAction::Mode, R"("semi")");
    }
    if (drill == Drill::Override && at(17))
        field.nudge(gunner.unit, target.vehicle.pose().hull.yaw < 180 ? -200 : 200, 0); // Against the target's way.
    if (drill == Drill::ThroughSmoke && at(15.5))
        field.order(target.unit, GunnerAction::Smoke);
    if (at(10) || at(17.5))
        order(GunnerAction::Trigger);
}

} // namespace

RangeDirector::RangeDirector(Field& field, const GenerateOptions& options)
    : m_lanes(static_cast<UnitIndex>(*options.units / 2))
{
    Random random(options.seed, 'g');
    if (options.map.empty())
        field.addMap(rangeMap(m_lanes, random));
    else
        field.playOn(options.map, UnitClass::Mbt, 2 * kRangeDepth);
    std::vector<Vec3> ends; // On a user's level, each lane's gun and then its target.
    for (UnitIndex lane = 0; lane < m_lanes; ++lane) {
        if (options.map.empty()) {
            m_markers.push_back(Vec3{lane * kLaneWidth, 0, 0} + kMarkerFromGun + Vec3{0, 0, 2});
            continue;
        }
        const Segment line = findLane(field, ends, random);
        ends.insert(ends.end(), {line.from, line.to});
        m_markers.push_back(field.level()->placeNear(line.at(0.3)));
    }
    for (UnitIndex number = 0; number < static_cast<UnitIndex>(*options.units); ++number) {
        const bool shoots = number < m_lanes;
        const UnitIndex lane = number % m_lanes;
        const bool parked = drillOf(lane) == Drill::StaleRange || number >= 2 * m_lanes;
        const Vec3 downRange{number >= 2 * m_lanes ? 140.0
                : parked                           ? 0.0
                                                   : -110.0,
            std::round(parked ? random.between(1100, 1300) : random.between(550, 750)), 0};
        Unit unit = makeUnit(0, number, shoots ? "blue" : "red", random);
        unit.equipment.clear();
        if (options.map.empty()) {
            field.addBot(std::move(unit), Vec3{lane * kLaneWidth, 0, 0} + (shoots ? Vec3{} : downRange),
                shoots ? Vec3{0, 1, 0} : Vec3{1, 0, 0}, kInfinity);
            continue;
        }
        const std::size_t gun = std::size_t{2} * lane;
        const Vec3 along = normalized(flat(ends[gun + 1] - ends[gun]));
        const Vec3 place = number >= 2 * m_lanes ? field.level()->freePlaceNear(ends[gun + 1], ends, 20)
                                                 : ends[shoots ? gun : gun + 1];
        field.addBot(std::move(unit), place, shoots ? along : cross(along, {0, 0, 1}), kInfinity);
    }
}

Errand RangeDirector::nextErrand(Bot& bot, Field& /*field*/)
{
    constexpr double kRun = 220;
    const bool atHome = groundDistance(bot.vehicle.position(), bot.home) < kRun / 2;
    return {"cross the lane", atHome ? bot.home + bot.front * kRun : bot.home};
}

void RangeDirector::play(Bot& bot, Field& field)
{
    const Drill drill = drillOf(bot.unit % m_lanes);
    if (bot.unit < m_lanes)
        return runDrill(bot, field.bots()[bot.unit + m_lanes], m_markers[bot.unit], drill, field);
    if (drill != Drill::StaleRange && bot.unit < 2 * m_lanes
        && field.tick() % field.context().clock().ticks(kDrillSeconds) == 1) {
        const Vec3 goal = nextErrand(bot, field).goal;
        bot.vehicle.follow(field.level() != nullptr
                ? field.route(bot.vehicle.position(), field.level()->placeNear(goal))
                : std::vector{goal});
    }
    bot.vehicle.drive(field.context().clock().seconds(1), false, field.world());
}

} // namespace sightline
