#include "core/world/knowledge/meters.h"

#include "core/world/knowledge/listening.h"

#include <set>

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

using MeterPair = std::pair<UnitIndex, UnitIndex>;
using MeterBank = std::map<MeterPair, Meter>;

/// Which of a gain's rates a bank of meters runs on.
enum class Lean { Least, Most, None };

void bark(
    const MeterPair& barker, const Vec3& place, const TickState& now, const MatchContext& context, MeterBank& next)
{
    const StealthRules& rules = context.rules->stealth;
    const auto [guard, target] = barker;
    for (const UnitIndex ally : now.teams->members[now.teams->ofUnit[guard]]) {
        if (ally == guard || now.stats(context, ally).mind != Mind::Guard || !now.unitStates[ally].canCheck()
            || !atMost(distance(now.position(ally), now.position(guard)), rules.barkRadius))
            continue;
        Meter& told = next[{ally, target}];
        if (told.value < rules.barkLevel) {
            told.value = rules.barkLevel;
            told.toldBy = guard;
        }
        refresh(told, place, now, context);
    }
}

void hear(UnitIndex shooter, const TickState& now, const MatchContext& context, MeterBank& next)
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
            meter.lastKnown = now.position(shooter);
            meter.roused = now.tick;
        }
    }
}

void take(const Gain& gain, Lean lean, const TickState& now, const MatchContext& context, MeterBank& next)
{
    const auto [points, nearness]
        = gain.bounds && lean != Lean::None ? (*gain.bounds)[static_cast<std::size_t>(lean)] : gain.recorded;
    const bool listens = now.stats(context, gain.guard).mind == Mind::Countersniper;
    if (listens && lean == Lean::Least && points == 0)
        next.erase({gain.guard, gain.target});
    if (listens ? lean != Lean::Most : points <= 0)
        return;
    Meter& meter = next[{gain.guard, gain.target}];
    if (listens) {
        meter.lastKnown = meter.lastKnown.value_or(now.position(gain.target));
        meter.value = context.rules->sniper.thresholds[2];
        meter.state = Alert::AccurateFire;
    } else {
        meter.gain = points;
        meter.lastNearness = nearness;
        refresh(meter, now.position(gain.target), now, context);
    }
}

/// Returns who barked.
std::vector<MeterPair> advanceBank(
    MeterBank& bank, Lean lean, const TickState& now, std::span<const Gain> gains, const MatchContext& context)
{
    std::vector<MeterPair> barks;
    MeterBank next = bank;
    for (const auto& [pair, meter] : bank) {
        const UnitState& target = now.unitStates[pair.second];
        next[pair].gain = 0;
        if (meter.barksAt == now.tick && now.unitStates[pair.first].canCheck()) {
            barks.push_back(pair);
            bark(pair, *meter.lastKnown, now, context, next);
        }
        if (now.stats(context, pair.first).mind == Mind::Countersniper && target.canBeChecked()
            && !atMost(distance(target.pose.position, *meter.lastKnown), context.rules->sniper.resetDistance))
            next[pair] = {};
    }
    for (const UnitIndex shooter : now.guns.fired)
        hear(shooter, now, context, next);
    for (const Gain& gain : gains)
        take(gain, lean, now, context, next);
    for (auto& [pair, after] : next) {
        if (now.unitStates[pair.first].presence == Presence::Destroyed)
            after.gain = 0; // A dead guard's meters stay as they were.
        else if (now.stats(context, pair.first).mind == Mind::Guard)
            advanceGuard(after, now, context);
        else
            advanceCountersniper(after, pair.first, pair.second, now, context);
    }
    std::erase_if(next, [](const auto& entry) { return entry.second.value == 0 && entry.second.state == Alert::Idle; });
    bank = std::move(next);
    return barks;
}

Meter meterIn(const MeterBank& bank, const MeterPair& pair)
{
    const auto found = bank.find(pair);
    return found == bank.end() ? Meter{} : found->second;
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
    Meter meter = meterIn(m_recorded, {guard, target});
    if (!m_bounds)
        return meter;
    const Meter low = meterIn(m_bounds->front(), {guard, target});
    const Meter high = meterIn(m_bounds->back(), {guard, target});
    const auto [least, most] = std::minmax({low.value, meter.value, high.value});
    const auto [lowest, highest] = std::minmax({low.state, meter.state, high.state});
    if (least != most || lowest != highest)
        meter.bounds = {least, most, lowest, highest};
    return meter;
}

/// A unit that lives again has empty meters, both ways, and allies keep none over each other.
void Meters::forget(const TickState& now)
{
    const auto isVoid = [&](const auto& entry) {
        const auto [guard, target] = entry.first;
        return now.teams->allied(guard, target)
            || std::ranges::count(now.spawned, guard) + std::ranges::count(now.spawned, target) > 0;
    };
    std::erase_if(m_recorded, isVoid);
    for (std::size_t side = 0; m_bounds && side < m_bounds->size(); ++side)
        std::erase_if((*m_bounds)[side], isVoid);
}

Meters::Changes Meters::advance(const TickState& now, std::span<const Gain> gains, const MatchContext& context)
{
    Changes changes;
    if (m_recorded.empty() && !m_bounds && gains.empty() && now.guns.fired.empty())
        return changes;
    const Meters before = *this;
    if (now.presenceChanged)
        forget(now);
    if (!m_bounds && std::ranges::any_of(gains, [](const Gain& gain) { return gain.bounds.has_value(); }))
        m_bounds = {m_recorded, m_recorded};
    changes.barks = advanceBank(m_recorded, Lean::None, now, gains, context);
    if (m_bounds) {
        advanceBank(m_bounds->front(), Lean::Least, now, gains, context);
        advanceBank(m_bounds->back(), Lean::Most, now, gains, context);
        if (m_bounds->front() == m_recorded && m_bounds->back() == m_recorded)
            m_bounds.reset();
    }

    std::set<Pair> pairs;
    for (const Meters* side : {&before, &std::as_const(*this)}) {
        for (const Bank* bank : {&side->m_recorded, side->m_bounds ? &side->m_bounds->back() : &side->m_recorded}) {
            for (const auto& entry : *bank)
                pairs.insert(entry.first);
        }
    }
    for (const auto& [guard, target] : pairs) {
        const Meter was = before.meter(guard, target);
        const Meter is = meter(guard, target);
        if (is != was)
            changes.meters.push_back({guard, target, is, is.stateName() != was.stateName()});
        if (now.stats(context, guard).mind == Mind::Guard && now.unitStates[guard].canCheck()
            && now.unitStates[target].canBeChecked() && !now.teams->allied(guard, target))
            changes.verdicts.push_back({.observer = guard, .target = target, .verdict = {is.verdict()}});
    }
    return changes;
}

} // namespace sightline
