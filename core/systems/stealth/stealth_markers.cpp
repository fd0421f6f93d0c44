#include "core/systems/stealth/stealth_markers.h"

#include "app/scene/theme.h"
#include "core/world/words/phrases.h"

namespace sightline {
namespace {

constexpr double kStealthReach = 300; ///< From where the view looks.

Vec3 overGround(const Surroundings& surroundings, const Vec3& place, double lift)
{
    const double ground = surroundings.world.groundAt(place.x, place.y, surroundings.tick).value_or(std::nan(""));
    return {place.x, place.y, (std::isnan(ground) ? place.z : ground) + lift};
}

/// By the light that a body standing at each place would get, so that shadows and spot cones are the rules' own.
void addPool(DrawList& list, std::uint32_t index, const Surroundings& surroundings)
{
    constexpr int kWedges = 72;
    constexpr int kRings = 7;
    const Lamp& lamp = surroundings.map.lamps[index];
    const auto at = [&](double wedge, double ring, double lift) {
        return overGround(
            surroundings, lamp.position + directionOf(360 * wedge / kWedges) * (lamp.radius * ring / kRings), lift);
    };
    for (int wedge = 0; wedge < kWedges; ++wedge) {
        for (int ring = 0; ring < kRings; ++ring) {
            const LampShare share = lightFrom(index, at(wedge + 0.5, ring + 0.5, 1.2), surroundings);
            if (!share.shadow && share.light > 0)
                list.patches.push_back({{at(wedge, ring, 0.1), at(wedge + 1, ring, 0.1), at(wedge + 1, ring + 1, 0.1),
                                            at(wedge, ring + 1, 0.1)},
                    withAlpha(QColor(255, 226, 130), 0.08 + 0.6 * std::min(1.0, share.light))});
        }
    }
}

void addCone(DrawList& list, const Actor& guard, const Surroundings& surroundings, const QColor& colour, bool selected)
{
    constexpr int kWedges = 60;
    const double range = guard.viewRangeFrom(guard.stats.viewRange.value_or(0));
    const Vec3 eye = PlacedBody(guard.stats.body, guard.state.pose).at(guard.stats.body.spotters.front());
    const Vec3 feet = overGround(surroundings, guard.position(), 0.16);
    Vec3 last = feet;
    for (int wedge = 0; wedge <= kWedges; ++wedge) {
        const Vec3 far = guard.position()
            + directionOf(guard.state.pose.hull.yaw
                  + surroundings.rules.stealth.cone * (static_cast<double>(wedge) / kWedges - 0.5))
                * range;
        const Segment ray{eye, overGround(surroundings, far, eye.z - guard.position().z)};
        const auto blocker = surroundings.world.trace({ray, surroundings.tick}).blocker;
        const Vec3 end = overGround(surroundings, ray.at(blocker ? blocker->share : 1), 0.16);
        if (wedge > 0)
            list.patches.push_back({{feet, feet, end, last}, withAlpha(colour, selected ? 0.26 : 0.13)});
        if (selected)
            list.strokes.push_back({{last, end}, withAlpha(colour, 0.9), 1.2});
        last = end;
    }
    if (selected)
        list.strokes.push_back({{last, feet}, withAlpha(colour, 0.9), 1.2});
}

/// Of the selected target, or else of whomever it suspects most.
std::pair<UnitIndex, Meter> shownMeter(const ViewModel& viewModel, UnitIndex guard)
{
    const Timeline& timeline = viewModel.execution->timeline();
    const UnitIndex selected = viewModel.selection.target;
    const bool chosen = selected != kNoUnit && !viewModel.context().teams.allied(guard, selected);
    std::pair<UnitIndex, Meter> shown{
        selected, chosen ? timeline.meterAt(guard, selected, viewModel.snapshot.tick) : Meter{}};
    for (UnitIndex target = 0; target < viewModel.context().unitCount() && !chosen; ++target) {
        if (const Meter meter = timeline.meterAt(guard, target, viewModel.snapshot.tick);
            meter.value > shown.second.value)
            shown = {target, meter};
    }
    return shown;
}

QString latestCue(const ViewModel& viewModel, UnitIndex guard)
{
    constexpr double kHeardFor = 1.5;
    const Tick tick = viewModel.snapshot.tick;
    std::string cue;
    for (const Event& event :
        between(viewModel.execution->timeline().events(), tick - viewModel.context().clock().ticks(kHeardFor), tick)) {
        if (event.kind == EventKind::Alert && event.other == guard)
            cue = cueOf(parseName<Alert>(event.detail, "a state"));
    }
    return qs(cue);
}

void addSuspicion(DrawList& list, const ViewModel& viewModel, UnitTag& tag)
{
    const MatchContext& context = viewModel.context();
    const Mind mind = context.unitStats[tag.unit].mind;
    const auto [target, meter] = shownMeter(viewModel, tag.unit);
    const auto& thresholds = thresholdsOf(mind, *context.rules);
    const QColor colour = alertColour(levelOf(meter.state));
    tag.gauge = {meter.value / thresholds[2], {thresholds[0] / thresholds[2], thresholds[1] / thresholds[2]}, colour};
    tag.status
        = (meter.value > 0 ? QString("%1 %2").arg(qs(nameOf(meter.state))).arg(std::floor(meter.value + kTolerance))
                           : QString())
        + latestCue(viewModel, tag.unit).remove(0, meter.value > 0 ? 0 : 2);
    if (mind == Mind::Guard && viewModel.snapshot.unitStates[tag.unit].canCheck())
        addCone(list, viewModel.snapshot.actor(context, tag.unit), viewModel.snapshot.surroundings(context),
            meter.state == Alert::Idle ? theme().text : colour, tag.selected);
    if (meter.toldBy != kNoUnit) {
        const Segment call{
            viewModel.snapshot.unitStates[meter.toldBy].pose.position + Vec3{0, 0, 2}, tag.position + Vec3{0, 0, 2}};
        list.strokes.push_back({call, theme().changed, 1.6, Qt::DashLine});
        list.marks.push_back(
            {call.at(0.6), Glyph::Triangle, theme().changed, 3.5, qs("told by " + context.label(meter.toldBy))});
    }
    if (meter.state == Alert::Idle || !meter.lastKnown
        || distance(*meter.lastKnown, viewModel.snapshot.unitStates[target].pose.position) < 1)
        return;
    addVehicle(list, context.unitStats[target].body, {*meter.lastKnown, {}, {}, {}, {}},
        withAlpha(theme().team(context.teams.ofUnit[target]), 0.45));
    const QString caption = mind == Mind::Guard ? "last known position" : "firing position";
    const bool named = std::ranges::any_of(list.marks,
        [&](const Mark& mark) { return mark.caption == caption && distance(mark.position, *meter.lastKnown) < 5; });
    list.marks.push_back({*meter.lastKnown, Glyph::Question, colour, 6, named ? QString() : caption});
    list.strokes.push_back({{tag.position, *meter.lastKnown}, withAlpha(colour, 0.7), 1, Qt::DotLine});
}

} // namespace

void addStealth(DrawList& list, const ViewModel& viewModel, const ViewOptions& options)
{
    const MatchContext& context = viewModel.context();
    const Surroundings surroundings = viewModel.snapshot.surroundings(context);
    const Map& map = context.match->map;
    for (std::uint32_t index = 0; index < map.lamps.size(); ++index) {
        const Lamp& lamp = map.lamps[index];
        if (groundDistance(lamp.position, options.focus) > kStealthReach + lamp.radius
            || !context.world->exists(lamp, surroundings.tick))
            continue;
        const bool on = viewModel.snapshot.illumination(context).isOn(lamp, surroundings);
        list.marks.push_back({lamp.position, on ? Glyph::Dot : Glyph::Ring, QColor(255, 226, 130), 3});
        if (on && !options.survey)
            addPool(list, index, surroundings);
    }
    for (const Zone& zone : map.zones) {
        if (!zone.perch || !context.world->exists(zone, surroundings.tick))
            continue;
        list.volumes.push_back({zone.box, false, withAlpha(theme().claim, 0.22)});
        list.marks.push_back(
            {zone.box.center, Glyph::Square, theme().claim, 2, qs(fmt::format("{} ×{}", zone.id, *zone.perch))});
    }
    for (UnitTag& tag : list.tags) {
        if (context.unitStats[tag.unit].mind != Mind::None && !tag.faint)
            addSuspicion(list, viewModel, tag);
    }
    if (options.survey)
        list.patches.clear(); // They would tint its colours.
}

} // namespace sightline
