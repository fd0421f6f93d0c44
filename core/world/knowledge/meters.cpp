#include "core/world/knowledge/meters.h"

namespace sightline {
namespace {

int levelAt(double value, const std::array<double, 3>& thresholds)
{
    return !below(value, thresholds[2]) ? 3 : !atMost(value, thresholds[1]) ? 2 : !atMost(value, thresholds[0]) ? 1 : 0;
}

/// Gain and barks each put off the fall.
void refresh(Meter& meter, const Vec3& place, const Meters::TickState& moment)
{
    meter.lastKnown = place;
    meter.holdsUntil = moment.surroundings.tick + 1
        + moment.clock.ticks(moment.surroundings.rules.stealth.wait * (1 + meter.lastNearness));
}

void advanceGuard(Meter& meter, const Meters::TickState& moment)
{
    const StealthRules& rules = moment.surroundings.rules.stealth;
    const Tick tick = moment.surroundings.tick;
    const double rate = tick < meter.holdsUntil ? meter.gain : -rules.decay;
    meter.value = std::clamp(meter.value + rate * moment.clock.seconds(1), 0.0, rules.thresholds[2]);
    meter.value = atMost(meter.value, 0) ? 0 : meter.value;

    const Alert before = meter.state;
    if (before == Alert::Idle && levelAt(meter.value, rules.thresholds) > 0)
        meter.roused = tick;
    if (before != Alert::Combat && levelAt(meter.value, rules.thresholds) > 0
        && tick < meter.roused + moment.clock.ticks(rules.minStretch))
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
        meter.barksAt = tick + std::max(1, moment.clock.ticks(rules.barkDelay));
    }
    if (meter.state == Alert::Idle)
        meter.toldBy = kNoUnit;
}

void advanceCountersniper(Meter& meter, UnitIndex listener, UnitIndex sniper, const Meters::TickState& moment)
{
    const SniperRules& rules = moment.surroundings.rules.sniper;
    if (!meter.lastKnown || !moment.unitStates[listener].canCheck() || !moment.unitStates[sniper].canBeChecked())
        return;
    meter.gain
        = listeningOf(moment.actor(listener), moment.actor(sniper), meter.furtherShots, moment.surroundings).gain;
    meter.value = std::min(meter.value + meter.gain * moment.clock.seconds(1), rules.thresholds[2]);
    meter.state = alertAt(Mind::Countersniper, levelAt(meter.value, rules.thresholds));
}

} // namespace

std::vector<Gain> Meters::gainsAt(const TickState& moment, const Illumination& illumination)
{
    std::vector<Gain> gains;
    for (UnitIndex guard = 0; guard < moment.unitStats.size(); ++guard) {
        if (moment.unitStats[guard].mind != Mind::Guard || !moment.unitStates[guard].canCheck())
            continue;
        for (UnitIndex target = 0; target < moment.unitStats.size(); ++target) {
            if (moment.teams.allied(guard, target) || !moment.unitStates[target].canBeChecked())
                continue;
            const Glimpse glimpse = glimpseOf(
                moment.actor(guard), moment.actor(target), illumination, moment.surroundings, Detail::Verdict);
            if (glimpse.gain > 0)
                gains.push_back({guard, target, glimpse.gain, glimpse.nearness});
        }
    }
    return gains;
}

Meter Meters::meter(UnitIndex guard, UnitIndex target) const
{
    const auto found = m_meters.find({guard, target});
    return found == m_meters.end() ? Meter{} : found->second;
}

void Meters::bark(const Pair& barker, const TickState& moment, std::map<Pair, Meter>& next) const
{
    const StealthRules& rules = moment.surroundings.rules.stealth;
    const auto [guard, target] = barker;
    for (const UnitIndex ally : moment.teams.members[moment.teams.ofUnit[guard]]) {
        if (ally == guard || moment.unitStats[ally].mind != Mind::Guard || !moment.unitStates[ally].canCheck()
            || !atMost(distance(moment.unitStates[ally].pose.position, moment.unitStates[guard].pose.position),
                rules.barkRadius))
            continue;
        Meter& told = next[{ally, target}];
        if (told.value < rules.barkLevel) {
            told.value = rules.barkLevel;
            told.toldBy = guard;
        }
        refresh(told, *m_meters.at(barker).lastKnown, moment);
    }
}

void Meters::hear(UnitIndex shooter, const TickState& moment, std::map<Pair, Meter>& next)
{
    for (UnitIndex listener = 0; listener < moment.unitStats.size() && moment.unitStates[shooter].canBeChecked();
        ++listener) {
        if (moment.unitStats[listener].mind != Mind::Countersniper || moment.teams.allied(listener, shooter)
            || !moment.unitStates[listener].canCheck())
            continue;
        Meter& meter = next[{listener, shooter}];
        if (meter.lastKnown) {
            ++meter.furtherShots;
        } else if (listeningOf(moment.actor(listener), moment.actor(shooter), 0, moment.surroundings).inEarshot) {
            meter.lastKnown = moment.unitStates[shooter].pose.position;
            meter.roused = moment.surroundings.tick;
        }
    }
}

Meters::News Meters::advance(const TickState& moment, std::span<const Gain> gains, std::span<const UnitIndex> fired)
{
    News news;
    std::map<Pair, Meter> next = m_meters;
    for (const auto& [pair, meter] : m_meters) {
        const UnitState& target = moment.unitStates[pair.second];
        next[pair].gain = 0;
        if (meter.barksAt == moment.surroundings.tick && moment.unitStates[pair.first].canCheck()) {
            news.barks.push_back(pair);
            bark(pair, moment, next);
        }
        if (moment.unitStats[pair.first].mind == Mind::Countersniper && target.canBeChecked()
            && !atMost(
                distance(target.pose.position, *meter.lastKnown), moment.surroundings.rules.sniper.resetDistance))
            next[pair] = {};
    }
    for (const UnitIndex shooter : fired)
        hear(shooter, moment, next);
    for (const Gain& gain : gains) {
        Meter& meter = next[{gain.guard, gain.target}];
        meter.gain = gain.points;
        meter.lastNearness = gain.nearness;
        refresh(meter, moment.unitStates[gain.target].pose.position, moment);
    }
    for (auto& [pair, now] : next) {
        if (moment.unitStates[pair.first].presence == Presence::Destroyed)
            now.gain = 0; // A dead guard's meters stay as they were.
        else if (moment.unitStats[pair.first].mind == Mind::Guard)
            advanceGuard(now, moment);
        else
            advanceCountersniper(now, pair.first, pair.second, moment);
        if (now.value == 0 && now.state == Alert::Idle)
            now = {};
        if (const Meter before = meter(pair.first, pair.second); now != before)
            news.changes.push_back({pair.first, pair.second, now, now.state != before.state});
    }
    std::erase_if(next, [](const auto& entry) { return entry.second == Meter{}; });
    m_meters = std::move(next);
    return news;
}

} // namespace sightline
