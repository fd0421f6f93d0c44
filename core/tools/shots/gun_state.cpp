#include "core/tools/shots/gun_state.h"

namespace sightline {
namespace {

Reticle anglesOf(const Vec3& direction)
{
    return {bearingOf(direction), elevationOf(direction)};
}

} // namespace

bool hasFireControl(const Match& match, UnitIndex unit)
{
    return std::ranges::any_of(match.inputEvents, [&](const InputEvent& inputEvent) {
        const auto* input = inputEvent.as<GunnerInput>();
        const auto* damage = inputEvent.as<Damage>();
        return (input != nullptr && input->unit == unit) || (damage != nullptr && damage->unit == unit);
    });
}

Gun gunOf(const TickState& now, const FireControl& fireControl, const MatchContext& context, UnitIndex unit)
{
    Gun gun = fireControl.guns()[unit];
    if (gun.sighted.range > 0)
        return gun;
    const Rules& rules = *context.rules;
    const PlacedBody placed(now.stats(context, unit).body, now.unitStates[unit].pose);
    gun.reticle = anglesOf(gun.actual.direction(placed.hull));
    gun.sighted = {placed.gunPivot, eyeOf(placed.gunPivot, gun.reticle, rules.fcs.sightOffset), gun.reticle.direction(),
        gun.range(rules), {}, gun.mode != FcsMode::Manual};
    gun.solution = solve(gun.sighted, Ballistics::believed(rules, gun.round));
    return gun;
}

Json gunJson(const Snapshot& snapshot, const MatchContext& context, UnitIndex unit)
{
    if (!snapshot.unitStates[unit].placed || !hasFireControl(*context.match, unit))
        return {};
    return gunJson(gunOf(snapshot, snapshot.fireControl, context, unit), snapshot, context, unit);
}

Json gunJson(const Gun& gun, const TickState& now, const MatchContext& context, UnitIndex unit)
{
    const Match& match = *context.match;
    const Tracker& tracker = gun.tracker;
    const Reticle bore = anglesOf(gun.bore(basisOf(now.unitStates[unit].pose.hull)));
    Json marks = Json::array();
    Json numbers = Json::array();
    for (const TargetMark& mark : tracker.marks) {
        marks.push_back(idOf(mark.unit, match));
        numbers.push_back(mark.number);
    }
    Json laser;
    if (gun.reading)
        laser
            = {{"hit", gun.reading->surface.id(match)}, {"age", context.clock().seconds(now.tick - gun.reading->tick)},
                {"skippedGround", orNull(gun.reading->skippedGround)}};
    return {{"mode", nameOf(gun.mode)}, {"range", gun.sighted.range}, {"bearing", gun.reticle.bearing},
        {"elevation", gun.reticle.elevation}, {"gunBearing", bore.bearing}, {"gunElevation", bore.elevation},
        {"superelevation", superelevationOf(gun.sighted, gun.solution)}, {"lead", length(gun.solution.lead)},
        {"timeOfFlight", gun.solution.seconds}, {"marks", marks}, {"markNumbers", numbers},
        {"current", idOf(tracker.current, match)}, {"tracking", tracker.tracking}, {"override", tracker.overridden},
        {"loaded", gun.breech.isReady(gun.round, now.tick)}, {"laid", gun.isLaid(*context.rules)},
        {"ammo", nameOf(gun.round)}, {"zoom", gun.magnification(*context.rules)}, {"sightBroken", gun.sightBroken},
        {"laser", laser}, {"warning", nameOf(gun.warning)},
        {"beamBearing", gun.beam ? Json(gun.beam->bearing) : Json()}};
}

std::vector<GunSample> gunHistory(const Execution& execution, UnitIndex unit, Tick first, Tick last)
{
    std::vector<GunSample> samples;
    execution.sweepGuns(std::max(0, first), std::min(last, execution.match().end),
        [&](const TickState& moment, const FireControl& fireControl) {
            const Gun& gun = fireControl.guns()[unit];
            const Basis hull = basisOf(moment.unitStates[unit].pose.hull);
            if (gun.moving)
                samples.push_back(
                    {moment.tick, gun.reticle, anglesOf(gun.commanded.direction(hull)), anglesOf(gun.bore(hull))});
        });
    return samples;
}

} // namespace sightline
