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

void ClipPlan::stressDeciding()
{
    constexpr double kSlowed = 0.6;
    constexpr double kHeld = 3;
    const Clock& clock = a->match().clock();
    const bool paced = std::ranges::any_of(notes, [&](const Note& note) {
        return (note.kind == NoteKind::Slow || note.kind == NoteKind::Hold)
            && note.overlaps(clock.seconds(from), clock.seconds(to));
    });
    if (!deciding || paced)
        return;
    const double moment = clock.seconds(*deciding);
    addNote(notes, {.kind = NoteKind::Slow, .from = moment - kSlowed, .to = moment, .speed = 0.25});
    addNote(notes, {.kind = NoteKind::Hold, .from = moment, .to = moment, .seconds = kHeld});
}

void ClipPlan::anonymise(Privacy privacy, const RunOptions& options)
{
    if (privacy == Privacy::Named)
        return;
    const auto named = a->context().match;
    a = std::make_shared<const Execution>(
        anonymised(a->context(), notes, privacy, b ? std::span(&b->rules(), 1) : std::span<const Rules>{}), options);
    if (b)
        b = std::make_shared<const Execution>(
            contextUnder(a->context(), Anonymiser().anonymise(b->rules(), *named)), options);
    anonymous = true;
    title = a->match().info.name;
}

} // namespace sightline
