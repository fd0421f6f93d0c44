#include "core/systems/grid/senses.h"

namespace sightline {

GridObserver::GridObserver(const Actor& unit, const Grid& grid, const Surroundings& surroundings, const Site* under)
    : eye(grid.eyeOf(unit, under != nullptr ? *under : grid.surfaceUnder(unit, surroundings.tick), surroundings.tick))
    , active(unit.stats.mind != Mind::Guard)
{
    const std::optional<double>& base = unit.stats.viewRange;
    const double view = base ? unit.viewRangeFrom(*base) : kAnyRange;
    const auto ifAny = [](const std::optional<double>& range) { return range.value_or(0) > 0 ? *range : -1; };
    ranges = {view, base ? view * grid.rules().airFactor : kAnyRange, ifAny(unit.stats.radarRange),
        ifAny(unit.stats.sonarRange)};
}

GridTarget::GridTarget(
    const Actor& unit, const Grid& grid, const Surroundings& surroundings, const Clock& clock, const Site* under)
    : surface(under != nullptr ? *under : grid.surfaceUnder(unit, surroundings.tick))
{
    const GridRules& rules = grid.rules();
    const Vec3& place = unit.position();
    justFired = unit.state.hasFired && surroundings.tick < unit.state.lastShot + clock.ticks(rules.fireReveal);
    if (unit.stats.flies)
        airborne
            = !atMost(place.z - surroundings.world.groundAt(place.x, place.y, surroundings.tick).value_or(-kInfinity),
                rules.landed);
    const auto water = surroundings.world.waterAt(place.x, place.y, surroundings.tick);
    inWater = water && below(place.z, *water);
    if (!inWater)
        return;
    const PlacedBody placed(unit.stats.body, unit.state.pose);
    submerged = std::ranges::all_of(
        unit.stats.body.checkPoints, [&](const BodyPoint& point) { return below(placed.at(point).z, *water); });
}

CellView senseCell(
    Sense sense, const GridObserver& observer, const Site& surface, const Grid& grid, const Surroundings& surroundings)
{
    const double range = observer.range(sense);
    if (!atMost(grid.distanceBetween(observer.eye.cell, surface.cell), range))
        return {Outcome::Failed};
    const GridModel model = sense == Sense::Sight ? grid.model()
        : sense == Sense::Radar                   ? GridModel::Ray
                                                  : GridModel::Circle;
    CellView view = grid.view(model, observer.eye, surface, surroundings);
    if (range == GridObserver::kAnyRange && view.outcome == Outcome::Passed)
        view.outcome = Outcome::Unknown;
    return view;
}

} // namespace sightline
