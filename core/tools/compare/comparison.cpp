#include "core/tools/compare/comparison.h"

#include "core/tools/shots/shot_report.h"
#include "core/world/words/phrases.h"

namespace sightline {
namespace {

std::string subjectWords(const Subject& subject, const MatchContext& context)
{
    const std::string& target = context.label(subject.target);
    switch (subject.aspect) {
    case Aspect::Indicator: return fmt::format("the indicator of {} is lit", target);
    case Aspect::Contact: return fmt::format("{} has a contact on {}", teamWords(context, subject.team), target);
    case Aspect::Alert:
        return fmt::format("{} has reached {} over {}", context.label(subject.observer), nameOf(subject.state), target);
    case Aspect::Meter:
        return fmt::format(
            "the meter of {} over {} reads otherwise, in the same state,", context.label(subject.observer), target);
    default: return fmt::format("{} sees {}", teamWords(context, subject.team), target);
    }
}

const Event* latestEvent(const Execution& execution, const Subject& subject, Tick tick, const auto& wanted)
{
    const auto events = between(execution.timeline().events(), 0, tick);
    const auto found = std::find_if(events.rbegin(), events.rend(), [&](const Event& event) {
        return event.unit == subject.target && (subject.team == kNoTeam || event.team == subject.team)
            && event.changesVisibility() && event.other != kNoUnit && wanted(event);
    });
    return found == events.rend() ? nullptr : &*found;
}

} // namespace

std::vector<Difference> differencesOf(const Execution& a, const Execution& b)
{
    std::vector<Difference> differences
        = differencesBetween(signalsOf(a, a), signalsOf(b, a), a.match().info.opensAt, a.match().end);
    // Whether a wreck still lingers, or what a dead guard's meter stopped at, is no difference to anybody.
    const auto deathOf = [&](UnitIndex unit, Tick from) {
        const auto history = unit == kNoUnit ? std::span<const Timed<Presence>>{} : a.timeline().presence(unit);
        const auto* then = latestOf(history, from);
        const auto death = std::ranges::find(
            history.subspan(then == nullptr ? 0 : then - history.data()), Presence::Destroyed, &Timed<Presence>::value);
        return death == history.end() ? kNever : death->tick;
    };
    for (Difference& difference : differences) {
        difference.bySmoke = std::ranges::any_of(
            between((difference.onlyInB ? a : b).timeline().events(), difference.from, difference.from),
            [&](const Event& event) {
                return event.bySmoke && event.unit == difference.subject.target
                    && event.team == difference.subject.team;
            });
        if (!difference.subject.isShot())
            difference.until = std::min({difference.until, deathOf(difference.subject.target, difference.from),
                deathOf(difference.subject.observer, difference.from)});
    }
    std::erase_if(differences, [](const Difference& difference) { return difference.length() <= 0; });
    // The indicator follows every difference in visibility, and is news only where its own rules differ.
    const auto ofIndicator = [](const RuleChange& change) { return change.affects == Affects::Indicator; };
    if (std::ranges::none_of(changesBetween(a.rules(), b.rules()), ofIndicator))
        std::erase_if(
            differences, [](const Difference& difference) { return difference.subject.aspect == Aspect::Indicator; });
    return differences;
}

Question questionOf(const Difference& difference, const Execution& a, const Execution& b)
{
    const Subject& subject = difference.subject;
    const Execution& seeing = difference.onlyInB ? b : a;
    if (subject.isShot()) {
        const UnitIndex meant = findShot(seeing.timeline(), {difference.from, subject.observer})->target;
        return meant == kNoUnit || a.teamsAt(difference.from).allied(meant, subject.observer)
            ? Question{difference.from, kNoUnit, subject.observer}
            : Question{difference.from, subject.observer, meant};
    }
    if (subject.observer != kNoUnit)
        return {difference.from, subject.observer, subject.target};
    const EventKind begins = subject.aspect == Aspect::Contact ? EventKind::Contact : EventKind::Spotted;
    const Event* spot
        = latestEvent(seeing, subject, difference.from, [&](const Event& event) { return event.kind == begins; });
    if (spot == nullptr)
        return {difference.from, subject.observer, subject.target};
    const Event* lost = latestEvent(difference.onlyInB ? a : b, subject, difference.from,
        [](const Event& event) { return event.kind == EventKind::Lingering || event.bySmoke; });
    if (spot->tick == difference.from || lost == nullptr || subject.team == kNoTeam)
        return {difference.from, spot->other, subject.target};
    // One side lost the target first. The other's next passing check is where they part, if it has one.
    Question parting{difference.from, lost->other, subject.target};
    for (const UnitIndex member : a.teamsAt(difference.from).lookersFor(subject.team, subject.target)) {
        if (const Tick tick = seeing.timeline().firstPass(member, subject.target, lost->tick, parting.tick);
            tick != kNever)
            parting = {tick, member, subject.target};
    }
    return parting;
}

std::string differenceWords(const Difference& difference, const MatchContext& context)
{
    const Subject& subject = difference.subject;

    std::string cause;
    if (!difference.because.empty())
        cause = difference.combination ? fmt::format(": {} together", listed(difference.because))
                                       : ": " + listed(difference.because, "or");
    if (difference.bySmoke)
        cause = fmt::format(": smoke cuts the linger short only under {}, where it is all that hides the target{}",
            difference.onlyInB ? 'A' : 'B',
            difference.because.empty() ? "" : fmt::format(" (an effect of {})", listed(difference.because)));
    if (subject.aspect == Aspect::Landing)
        return fmt::format("Under B, the shell of {} lands elsewhere{}", context.label(subject.observer), cause);
    if (subject.isShot())
        return fmt::format("Only under {}, {} {}{}", difference.onlyInB ? 'B' : 'A', context.label(subject.observer),
            subject.aspect == Aspect::Shot ? "fires" : "hits " + context.label(subject.target), cause);
    return fmt::format("Only under {}, {} for {}{}", difference.onlyInB ? 'B' : 'A', subjectWords(subject, context),
        secondsText(context.clock().seconds(difference.length())), cause);
}

} // namespace sightline
