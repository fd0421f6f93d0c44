#include "core/tools/trace/gun_values.h"

#include "core/tools/shots/gun_state.h"

namespace sightline {

namespace {

double degreesBetween(const Vec3& one, const Vec3& other)
{
    return angleOf(length(cross(one, other)), dot(one, other));
}

std::optional<double> trueRangeOf(const Gun& gun, const MatchContext& context, const TickState& now, UnitIndex own)
{
    constexpr double kUnderReticle = 3; // Degrees.
    std::optional<double> range;
    double least = kUnderReticle;
    for (UnitIndex unit = 0; unit < context.unitCount(); ++unit) {
        const UnitState& state = now.unitStates[unit];
        if (!state.placed || !state.canBeChecked() || now.teams->allied(unit, own))
            continue;
        const Vec3 way = middleOf(now.stats(context, unit).body, state.pose) - gun.sighted.eye;
        if (unit == gun.tracker.current && gun.tracker.tracking)
            return length(way);
        if (const double off = degreesBetween(way, gun.sighted.direction); off < least) {
            least = off;
            range = length(way);
        }
    }
    return range;
}

} // namespace

std::optional<GunValues> gunValuesAt(
    const MatchContext& context, const TickState& now, const FireControl& fireControl, UnitIndex unit)
{
    if (!now.unitStates[unit].placed)
        return std::nullopt;
    const Gun gun = gunOf(now, fireControl, context, unit);
    const Basis hull = basisOf(now.unitStates[unit].pose.hull);
    return GunValues{now.tick, gun.mode, gun.tracker.tracking, gun.tracker.overridden, gun.sighted.range,
        trueRangeOf(gun, context, now, unit), length(gun.solution.lead),
        gun.moving ? degreesBetween(gun.commanded.direction(hull), gun.bore(hull)) : 0,
        gun.breech.loadedShare(now.tick), gun.reading ? std::optional(gun.reading->tick) : std::nullopt};
}

std::vector<GunValues> gunValuesOver(
    const Execution& execution, UnitIndex unit, const TickRange& range, Tick stride, const Progress& progress)
{
    std::vector<GunValues> all;
    execution.sweepGuns(range.first, range.last, [&](const TickState& now, const FireControl& fireControl) {
        report(progress, static_cast<double>(now.tick - range.first) / (range.last - range.first + 1));
        if (now.tick % stride != 0)
            return;
        if (const auto values = gunValuesAt(execution.context(), now, fireControl, unit))
            all.push_back(*values);
    });
    return all;
}

Json gunTraceJson(const Execution& execution, UnitIndex unit, const TickRange& range)
{
    const MatchContext& context = execution.context();
    Json ticks = Json::array();
    execution.sweepGuns(range.first, range.last, [&](const TickState& now, const FireControl& fireControl) {
        Json& row = ticks.emplace_back(Json{{"t", context.clock().seconds(now.tick)}, {"tick", now.tick}});
        const auto values = gunValuesAt(context, now, fireControl, unit);
        if (!values)
            return;
        row.update(gunJson(gunOf(now, fireControl, context, unit), now, context, unit));
        row.update({{"trueRange", orNull(values->trueRange)}, {"layingError", values->layingError},
            {"loading", values->loaded}, {"lased", values->lastLase == now.tick}, {"fired", false},
            {"refused", Json::array()}, {"damage", Json::array()}});
        for (const Shot& shot : between(execution.timeline().shots(), now.tick, now.tick)) {
            if (shot.shooter != unit)
                continue;
            row["fired"] = row["fired"] == true || !shot.refused();
            for (const Gate gate : shot.refusals)
                row["refused"].push_back(nameOf(gate));
        }
        for (const InputEvent& inputEvent : between(execution.match().inputEvents, now.tick, now.tick)) {
            if (const auto* damage = inputEvent.as<Damage>(); damage != nullptr && damage->unit == unit)
                row["damage"].push_back(nameOf(damage->part));
        }
    });
    return ticks;
}

} // namespace sightline
