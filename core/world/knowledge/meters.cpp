#include "core/world/knowledge/meters.h"

#include "core/world/knowledge/listening.h"

namespace sightline {
namespace {

int levelAt(double value, const std::array<double, 3>& thresholds)
{
    return !below(value, thresholds[2]) ? 3 : !atMost(value, thresholds[1]) ? 2 : !atMost(value, thresholds[0]) ? 1 : 0;
}

/// Gain and barks each put off the fall.
void refresh(Meter& meter, const Vec3& place, const TickState& now, const MatchContext& context)
{
    meter.lastKnown = place;
    meter.holdsUntil = now.tick + 1 + context.clock().ticks(context.rules->stealth.wait * (1 + meter.lastNearness));
}

void advanceGuard(Meter& meter, const TickState& now, const MatchContext& context)
{
    const StealthRules& rules = context.rules->stealth;
    const Tick tick = now.tick;
    const double rate = tick < meter.holdsUntil ? meter.gain : -rules.decay;
    meter.value = std::clamp(meter.value + rate * context.clock().seconds(1), 0.0, rules.thresholds[2]);
    meter.value = atMost(meter.value, 0) ? 0 : meter.value;

    const Alert before = meter.state;
    if (before == Alert::Idle && levelAt(meter.value, rules.thresholds) > 0)
        meter.roused = tick;
    if (before != Alert::Combat && levelAt(meter.value, rules.thresholds) > 0
        && tick < meter.roused + context.clock().ticks(rules.minStretch))
        meter.value = std::min({meter.value, rules.heldAt, rules.thresholds[2] - 1e-3});

    int level = levelAt(meter.value, rules.thresholds);
    if (before == Alert::Idle && level == 1 && !below(meter.gain, rules.skipGain))
        level = 2;
    if (level > 0 && level + 1 >= levelOf(before))
        level = std::max(level, levelOf(before)); // A state holds through the band under it.
    else if (level == 1)
        level = 2;
    meter.state = alertAt(Mind::Guard, level);
    if (meter.state == Alert::Combat && before != Alert::Combat) {
        meter.value = rules.thresholds[2];
        meter.barksAt = tick + std::max(1, context.clock().ticks(rules.barkDelay));
    }
    if (meter.state == Alert::Idle)
        meter.toldBy = kNoUnit;
}

void advanceCountersniper(
    Meter& meter, UnitIndex listener, UnitIndex sniper, const TickState& now, const MatchContext& context)
{
    const SniperRules& rules = context.rules->sniper;
    if (!meter.lastKnown || !now.unitStates[listener].canCheck() || !now.unitStates[sniper].canBeChecked())
        return;
    meter.gain = listeningOf(
        now.actor(context, listener), now.actor(context, sniper), meter.furtherShots, now.surroundings(context))
                     .gain;
    meter.value = std::min(meter.value + meter.gain * context.clock().seconds(1), rules.thresholds[2]);
    meter.state = alertAt(Mind::Countersniper, levelAt(meter.value, rules.thresholds));
}

} // namespace

std::optional<MeterScale> meterScaleOf(const UnitStats& stats, const Rules& rules)
{
    const Mind mind = stats.mind;
    if (mind == Mind::None)
        return std::nullopt;
    return MeterScale{
        thresholdsOf(mind, rules), {alertAt(mind, 0), alertAt(mind, 1), alertAt(mind, 2), alertAt(mind, 3)}};
}

bool hasMeters(const MatchContext& context)
{
    return std::ranges::any_of(context.match->units, [](const Unit& unit) { return mindOf(unit) != Mind::None; });
}

Meter Meters::meter(UnitIndex guard, UnitIndex target) const
{
    const auto found = m_meters.find({guard, target});
    return found == m_meters.end() ? Meter{} : found->second;
}

void Meters::bark(
    const Pair& barker, const TickState& now, const MatchContext& context, std::map<Pair, Meter>& next) const
{
    const StealthRules& rules = context.rules->stealth;
    const auto [guard, target] = barker;
    for (const UnitIndex ally : now.teams->members[now.teams->ofUnit[guard]]) {
        if (ally == guard || now.stats(context, ally).mind != Mind::Guard || !now.unitStates[ally].canCheck()
            || !atMost(
                distance(now.unitStates[ally].pose.position, now.unitStates[guard].pose.position), rules.barkRadius))
            continue;
        Meter& told = next[{ally, target}];
        if (told.value < rules.barkLevel) {
            told.value = rules.barkLevel;
            told.toldBy = guard;
        }
        refresh(told, *m_meters.at(barker).lastKnown, now, context);
    }
}

void Meters::hear(UnitIndex shooter, const TickState& now, const MatchContext& context, std::map<Pair, Meter>& next)
{
    for (UnitIndex listener = 0; listener < context.unitCount() && now.unitStates[shooter].canBeChecked(); ++listener) {
        if (now.stats(context, listener).mind != Mind::Countersniper || now.teams->allied(listener, shooter)
            || !now.unitStates[listener].canCheck())
            continue;
        Meter& meter = next[{listener, shooter}];
        if (meter.lastKnown) {
            ++meter.furtherShots;
        } else if (listeningOf(now.actor(context, listener), now.actor(context, shooter), 0, now.surroundings(context))
                       .inEarshot) {
            meter.lastKnown = now.unitStates[shooter].pose.position;
            meter.roused = now.tick;
        }
    }
}

Meters::Changes Meters::advance(const TickState& now, std::span<const Gain> gains, const MatchContext& context)
{
    Changes changes;
    if (m_meters.empty() && gains.empty() && now.guns.fired.empty())
        return changes;
    std::map<Pair, Meter> next = m_meters;
    for (const auto& [pair, meter] : m_meters) {
        const UnitState& target = now.unitStates[pair.second];
        next[pair].gain = 0;
        if (meter.barksAt == now.tick && now.unitStates[pair.first].canCheck()) {
            changes.barks.push_back(pair);
            bark(pair, now, context, next);
        }
        if (now.stats(context, pair.first).mind == Mind::Countersniper && target.canBeChecked()
            && !atMost(distance(target.pose.position, *meter.lastKnown), context.rules->sniper.resetDistance))
            next[pair] = {};
    }
    for (const UnitIndex shooter : now.guns.fired)
        hear(shooter, now, context, next);
    for (const Gain& gain : gains) {
        Meter& meter = next[{gain.guard, gain.target}];
        meter.gain = gain.points;
        meter.lastNearness = gain.nearness;
        refresh(meter, now.unitStates[gain.target].pose.position, now, context);
    }
    for (auto& [pair, after] : next) {
        if (now.unitStates[pair.first].presence == Presence::Destroyed)
            after.gain = 0; // A dead guard's meters stay as they were.
        else if (now.stats(context, pair.first).mind == Mind::Guard)
            advanceGuard(after, now, context);
        else
            advanceCountersniper(after, pair.first, pair.second, now, context);
        if (after.value == 0 && after.state == Alert::Idle)
            after = {};
        if (const Meter before = meter(pair.first, pair.second); after != before)
            changes.meters.push_back({pair.first, pair.second, after, after.state != before.state});
    }
    std::erase_if(next, [](const auto& entry) { return entry.second == Meter{}; });
    m_meters = std::move(next);
    return changes;
}

} // namespace sightline
