#include "core/tools/compare/signals.h"

#include <set>

namespace sightline {
namespace {

std::span<const Timed<Truth>> signalOf(const Signals& signals, const Subject& subject)
{
    const auto found = signals.find(subject);
    return found == signals.end() ? std::span<const Timed<Truth>>{} : found->second;
}

/// The signal's value on a tick, and the tick on which it next changes.
std::pair<Truth, Tick> holdingAt(std::span<const Timed<Truth>> signal, Tick tick)
{
    const auto next = std::ranges::upper_bound(signal, tick, {}, &Timed<Truth>::tick);
    return {next == signal.begin() ? Truth::No : (next - 1)->value, next == signal.end() ? kNever : next->tick};
}

void setSignal(Signals& signals, const Subject& subject, Tick tick, Truth truth)
{
    std::vector<Timed<Truth>>& signal = signals[subject];
    if (truth != (signal.empty() ? Truth::No : signal.back().value))
        signal.push_back({tick, truth});
}

void addMeter(Signals& signals, UnitIndex guard, UnitIndex target, const MeterScale& scale, const Timeline& timeline,
    const Timeline& a)
{
    std::set<Tick> ticks;
    for (const Timeline* side : {&timeline, &a}) {
        for (const Timed<Meter>& entry : side->meter(guard, target))
            ticks.insert(entry.tick);
    }
    const auto truthOf = [](bool so) { return so ? Truth::Yes : Truth::No; };
    for (const Tick tick : ticks) {
        const Meter own = timeline.meterAt(guard, target, tick);
        const Meter other = a.meterAt(guard, target, tick);
        for (const Alert state : scale.states) {
            if (state != Alert::Idle)
                setSignal(signals, {Aspect::Alert, target, kNoTeam, guard, state}, tick,
                    own.bounds && own.bounds->lowest < state && own.bounds->highest >= state
                        ? Truth::Unknown
                        : truthOf(own.state >= state));
        }
        setSignal(signals, {Aspect::Meter, target, kNoTeam, guard}, tick,
            own.bounds || other.bounds ? Truth::Unknown
                                       : truthOf(own.state == other.state && std::abs(own.value - other.value) > 1));
    }
}

void addShots(Signals& signals, const Timeline& timeline, const Timeline& a, const MatchContext& context)
{
    constexpr double kApart = 1;
    for (const Shot& shot : timeline.shots()) {
        const auto pulse = [&](Aspect aspect, UnitIndex target) {
            std::vector<Timed<Truth>>& signal = signals[{aspect, target, kNoTeam, shot.shooter}];
            signal.insert(signal.end(), {{shot.tick, Truth::Yes}, {shot.tick + 1, Truth::No}});
        };
        if (shot.refused() || !shot.gun || doubtOn(shot, context) != nullptr
            || findShot(timeline, {shot.tick, shot.shooter}) != &shot)
            continue;
        pulse(Aspect::Shot, shot.shooter);
        const UnitIndex struck = shot.landing ? shot.landing->surface.unit() : kNoUnit;
        const Shot* other = findShot(a, {shot.tick, shot.shooter});
        if (struck != kNoUnit)
            pulse(Aspect::Hit, struck);
        if (shot.landing && other != nullptr && other->landing && other->landing->surface.unit() == struck
            && distance(other->landing->position, shot.landing->position) > kApart)
            pulse(Aspect::Landing, shot.shooter);
    }
}

} // namespace

Signals signalsOf(const Execution& execution, const Execution& a)
{
    Signals signals;
    addShots(signals, execution.timeline(), a.timeline(), execution.context());
    const MatchContext& context = execution.context();
    for (UnitIndex guard = 0; guard < context.unitCount(); ++guard) {
        const auto scale = meterScaleOf(context.declaredStats(guard), *context.rules);
        for (UnitIndex target = 0; target < context.unitCount() && scale; ++target)
            addMeter(signals, guard, target, *scale, execution.timeline(), a.timeline());
    }
    const auto set = [&](const Subject& subject, Tick tick, Truth truth) { setSignal(signals, subject, tick, truth); };
    const Timeline& timeline = execution.timeline();
    for (const Event& event : timeline.events()) {
        if (event.kind == EventKind::Indicator)
            set({Aspect::Indicator, event.unit}, event.tick, Truth::Yes);
        if (!event.changesVisibility())
            continue;
        const auto visibility = static_cast<Visibility>(event.kind);
        set({Aspect::Visibility, event.unit, event.team}, event.tick,
            isShown(visibility)                     ? Truth::Yes
                : visibility == Visibility::Unknown ? Truth::Unknown
                                                    : Truth::No);
        // Where one side sees the target and the other has a contact, the sighting is the difference.
        set({Aspect::Contact, event.unit, event.team}, event.tick,
            visibility == Visibility::Contact      ? Truth::Yes
                : visibility == Visibility::Hidden ? Truth::No
                                                   : Truth::Unknown);
        if (!timeline.isShownAt(event.unit, event.tick))
            set({Aspect::Indicator, event.unit}, event.tick,
                timeline.isHiddenAt(event.unit, event.tick) ? Truth::No : Truth::Unknown);
    }
    return signals;
}

std::vector<Difference> differencesBetween(const Signals& a, const Signals& b, Tick first, Tick last)
{
    std::set<Subject> subjects;
    for (const Signals* signals : {&a, &b}) {
        for (const auto& [subject, signal] : *signals)
            subjects.insert(subject);
    }
    std::vector<Difference> differences;
    for (const Subject& subject : subjects) {
        for (Tick tick = first; tick <= last;) {
            const auto [inA, nextA] = holdingAt(signalOf(a, subject), tick);
            const auto [inB, nextB] = holdingAt(signalOf(b, subject), tick);
            const Tick until = std::min({nextA, nextB, last + 1});
            if (inA != inB && inA != Truth::Unknown && inB != Truth::Unknown)
                differences.push_back({subject, tick, until, inB == Truth::Yes});
            tick = until;
        }
    }
    std::ranges::stable_sort(differences, {}, &Difference::from);
    return differences;
}

Tick ticksLikeB(const Signals& signals, const Difference& difference)
{
    Tick ticks = 0;
    for (Tick tick = difference.from; tick < difference.until;) {
        const auto [truth, next] = holdingAt(signalOf(signals, difference.subject), tick);
        const Tick until = std::min(next, difference.until);
        ticks += truth == (difference.onlyInB ? Truth::Yes : Truth::No) ? until - tick : 0;
        tick = until;
    }
    return ticks;
}

} // namespace sightline
