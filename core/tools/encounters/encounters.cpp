#include "core/tools/encounters/encounters.h"

#include "core/world/words/json_values.h"
#include "core/world/words/phrases.h"

namespace sightline {
namespace {

void enter(Encounter& encounter, Alert state, Tick tick, Mind mind)
{
    const int before = encounter.states.empty() ? 0 : levelOf(encounter.states.back().value);
    const bool byBark = encounter.states.empty() && encounter.toldBy != kNoUnit; // The bark was the warning.
    for (int level = before + 1; level < levelOf(state) && !byBark; ++level)
        encounter.skipped.push_back(alertAt(mind, level));
    encounter.states.push_back({tick, state});
    if (levelOf(state) == 3 && !encounter.peak)
        encounter.peak = tick;
    if (state == Alert::Idle)
        encounter.until = tick;
}

/// A shot is in order if the guard has finished reacting to any enemy. Otherwise it counts against the one that it is
/// most alert to.
void judgeShot(const std::vector<Encounter*>& open, Tick tick, Tick reaction)
{
    const auto mayFire = [&](const Encounter* encounter) {
        return !encounter->known
            || (encounter->states.back().value == Alert::Combat && tick >= encounter->states.back().tick + reaction);
    };
    if (!open.empty() && std::ranges::none_of(open, mayFire))
        std::ranges::max(open, {}, [](const Encounter* encounter) {
            return encounter->states.back().value;
        })->earlyShots.push_back(tick);
}

void flag(Encounter& encounter, const MatchContext& context)
{
    if (!encounter.known) {
        encounter.peak.reset();
        encounter.skipped.clear();
        encounter.earlyShots.clear();
    }
    if (encounter.stretch().value_or(kNever) < context.clock().ticks(context.rules->stealth.fairStretch))
        encounter.flags.push_back(Unfairness::TooShort);
    if (!encounter.skipped.empty())
        encounter.flags.push_back(Unfairness::SkippedState);
    if (!encounter.earlyShots.empty())
        encounter.flags.push_back(Unfairness::EarlyShot);
}

} // namespace

std::vector<Encounter> encountersOf(const Execution& execution)
{
    const MatchContext& context = execution.context();
    std::vector<Event> events;
    std::ranges::copy_if(execution.timeline().events(), std::back_inserter(events), [&](const Event& event) {
        return event.kind == EventKind::Alert
            || ((event.kind == EventKind::Shot || event.kind == EventKind::Destroyed)
                && context.declaredStats(event.unit).mind != Mind::None);
    });
    // A shot is judged by the state that its own tick ends in.
    std::ranges::stable_sort(
        events, {}, [](const Event& event) { return std::pair(event.tick, event.kind != EventKind::Alert); });

    std::vector<Encounter> encounters;
    encounters.reserve(events.size()); // `open` points into it.
    std::map<UnitIndex, std::vector<Encounter*>> open;
    for (const Event& event : events) {
        std::vector<Encounter*>& own = open[event.kind == EventKind::Alert ? event.other : event.unit];
        if (event.kind == EventKind::Shot && context.declaredStats(event.unit).mind == Mind::Guard)
            judgeShot(own, event.tick, context.clock().ticks(context.rules->stealth.reaction));
        for (Encounter* encounter : own)
            encounter->until = event.kind == EventKind::Destroyed ? event.tick : kNever;
        if (event.kind == EventKind::Alert) {
            const Meter meter = execution.timeline().meterAt(event.other, event.unit, event.tick);
            auto found = std::ranges::find(own, event.unit, &Encounter::target);
            if (found == own.end()) {
                found = own.insert(found, &encounters.emplace_back(Encounter{event.other, event.unit, event.tick}));
                (*found)->toldBy = meter.toldBy;
            }
            if (meter.isKnown())
                enter(**found, meter.state, event.tick, context.declaredStats(event.other).mind);
            else
                (*found)->known = false;
        }
        std::erase_if(own, [](const Encounter* encounter) { return encounter->until != kNever; });
    }
    std::erase_if(
        encounters, [&](const Encounter& encounter) { return encounter.until < execution.match().info.opensAt; });
    for (Encounter& encounter : encounters)
        flag(encounter, context);
    return encounters;
}

std::string encounterWords(const Encounter& encounter, const MatchContext& context)
{
    const Clock& clock = context.clock();
    if (!encounter.known)
        return fmt::format("{} over {}: the recording cannot say how alert it was.", context.label(encounter.guard),
            context.label(encounter.target));
    std::vector<std::string_view> states;
    for (const Timed<Alert>& state : encounter.states)
        states.push_back(nameOf(state.value));
    std::vector<std::string> faults;
    if (std::ranges::count(encounter.flags, Unfairness::TooShort) > 0)
        faults.push_back("it took under " + secondsText(context.rules->stealth.fairStretch));
    for (const Alert state : encounter.skipped)
        faults.push_back(fmt::format("{} was skipped", nameOf(state)));
    if (!encounter.earlyShots.empty())
        faults.push_back(
            fmt::format("it fired at {}, before its reaction had ended", clock.format(encounter.earlyShots.front())));
    return fmt::format("{} over {}{}: {}{}.{}", context.label(encounter.guard), context.label(encounter.target),
        encounter.toldBy != kNoUnit ? ", told by " + context.label(encounter.toldBy) : "", fmt::join(states, " → "),
        encounter.peak ? fmt::format("; the stretched second was {:.2f} s", clock.seconds(*encounter.stretch())) : "",
        faults.empty() ? "" : " Unfair: " + sentence(listed(faults)));
}

Json toJson(const Encounter& encounter, const MatchContext& context)
{
    const Clock& clock = context.clock();
    Json json{{"observer", idOf(encounter.guard, *context.match)}, {"target", idOf(encounter.target, *context.match)},
        {"from", clock.seconds(encounter.from)},
        {"to", encounter.until == kNever ? Json() : Json(clock.seconds(encounter.until))},
        {"stretch", encounter.peak ? Json(clock.seconds(*encounter.stretch())) : Json()},
        {"toldBy", idOf(encounter.toldBy, *context.match)}, {"summary", encounterWords(encounter, context)},
        {"known", encounter.known}, {"states", Json::array()}, {"flags", Json::array()}, {"skipped", Json::array()},
        {"earlyShots", Json::array()}};
    for (const auto& [tick, state] : encounter.states)
        json["states"].push_back({{"t", clock.seconds(tick)}, {"state", nameOf(state)}});
    for (const Unfairness unfairness : encounter.flags)
        json["flags"].push_back(nameOf(unfairness));
    for (const Alert state : encounter.skipped)
        json["skipped"].push_back(nameOf(state));
    for (const Tick tick : encounter.earlyShots)
        json["earlyShots"].push_back(clock.seconds(tick));
    return json;
}

} // namespace sightline
