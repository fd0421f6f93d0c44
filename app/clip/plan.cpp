#include "app/clip/plan.h"

#include "core/tools/compare/comparison.h"
#include "core/tools/shots/shot_report.h"

namespace sightline {

ClipPlan planOf(std::shared_ptr<const Execution> a, std::shared_ptr<const Execution> b, const Path& file, Notes notes)
{
    const Match& match = a->match();
    return {.a = std::move(a),
        .b = std::move(b),
        .title = match.info.name.empty() ? file.filename().string() : match.info.name,
        .from = match.info.opensAt,
        .to = match.end,
        .notes = std::move(notes)};
}

const Shot* ClipPlan::shot() const
{
    const Shot* found = nullptr;
    for (const Execution* side : {a.get(), b.get()}) {
        if (selection.shot && side != nullptr && (found == nullptr || found->refused())) {
            const Shot* own = findShot(side->timeline(), *selection.shot);
            found = own != nullptr ? own : found;
        }
    }
    return found;
}

void ClipPlan::centerOn(const Incident& incident)
{
    constexpr double kBefore = 3;
    constexpr double kAfter = 2;
    constexpr double kLongestWait = 12;
    const Clock& clock = a->match().clock();
    selection = incident.selection;
    remark = incident.remark;
    deciding = incident.tick;
    if (const Shot* fired = shot(); fired != nullptr && fired->landing) {
        // A miss is decided where the shell passes its target, however much further it flies.
        const auto miss = fired->target != kNoUnit && findShot(a->timeline(), *selection.shot) == fired
            ? reportOn(*fired, *a).miss
            : std::nullopt;
        deciding = std::min(fired->landing->tick, miss ? fired->tick + clock.ticks(miss->seconds) : kNever);
    }
    const Tick shown = std::clamp(incident.shownUntil, *deciding, *deciding + clock.ticks(kLongestWait));
    from = std::max(0, incident.tick - clock.ticks(kBefore));
    to = std::min(a->match().end, shown + clock.ticks(kAfter));
}

void ClipPlan::direct(const Takes& chosen)
{
    constexpr double kSlowed = 0.6;
    constexpr double kHeld = 3;
    constexpr double kOfCause = 1.5;
    constexpr double kEarliestCause = 6;
    const Clock& clock = a->match().clock();
    const bool paced = std::ranges::any_of(notes, [&](const Note& note) {
        return (note.kind == NoteKind::Slow || note.kind == NoteKind::Hold)
            && note.overlaps(clock.seconds(from), clock.seconds(to));
    });
    if (!deciding || paced || selection.target == kNoUnit)
        return;
    takes = chosen;
    Tick cause = selection.shot ? selection.shot->tick : *deciding;
    causeView = selection.shot ? TakeView::Observer : isCloseRange(*a) ? TakeView::Usual : TakeView::Target;
    for (const auto& side : {a, b}) {
        const auto why
            = side ? ViewModel(side, *deciding, selection, {}, ViewModel::Depth::Picture).explanation : std::nullopt;
        if (!why || !why->cause || why->question.tick != *deciding)
            continue;
        cause = std::min(cause, std::max(why->cause->tick, *deciding - clock.ticks(kEarliestCause)));
        if (why->cause->words.starts_with(side->context().label(why->question.observer) + " "))
            causeView = TakeView::Observer;
    }
    const auto lengthOf = [&](Take take, Tick usual) {
        return !chosen[take].kept ? 0 : chosen[take].seconds ? clock.ticks(*chosen[take].seconds) : usual;
    };
    const Tick usualCause = std::max(clock.ticks(kOfCause), *deciding - cause + clock.ticks(0.5));
    causeFrom = std::max(0, *deciding - lengthOf(Take::Cause, usualCause));
    if (!ranged) {
        from = std::max(0, causeFrom - lengthOf(Take::Place, clock.ticks(kOfCause)));
        to = std::min(a->match().end, *deciding + lengthOf(Take::Outcome, to - *deciding));
    }
    const double moment = clock.seconds(*deciding);
    if (chosen[Take::Cause].kept)
        addNote(notes,
            {.kind = NoteKind::Slow,
                .from = std::max(clock.seconds(causeFrom), moment - kSlowed),
                .to = moment,
                .speed = 0.25});
    if (const TakeChoice& evidence = chosen[Take::Evidence]; evidence.kept)
        addNote(
            notes, {.kind = NoteKind::Hold, .from = moment, .to = moment, .seconds = evidence.seconds.value_or(kHeld)});
}

std::optional<Take> ClipPlan::takeAt(const Pace::Instant& instant) const
{
    if (!takes)
        return std::nullopt;
    const Clock& clock = a->match().clock();
    if (instant.speed == 0)
        return Take::Evidence;
    if (atMost(clock.seconds(*deciding), instant.seconds))
        return Take::Outcome;
    return below(instant.seconds, clock.seconds(causeFrom)) ? Take::Place : Take::Cause;
}

void ClipPlan::anonymise(Privacy privacy, const RunOptions& options)
{
    if (privacy == Privacy::Named)
        return;
    std::vector sides{a->context()};
    if (b)
        sides.push_back(b->context());
    sides = anonymised(sides, notes, privacy);
    a = std::make_shared<const Execution>(sides.front(), options);
    if (b)
        b = std::make_shared<const Execution>(sides.back(), options);
    anonymous = true;
    title = a->match().info.name;
}

} // namespace sightline
