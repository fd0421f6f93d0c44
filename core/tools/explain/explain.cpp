#include "core/tools/explain/explain.h"

#include "core/tools/explain/cause.h"
#include "core/tools/explain/counterparts.h"
#include "core/tools/explain/doubting.h"
#include "core/world/words/phrases.h"

namespace sightline {
namespace {

void placeInSchedule(Explanation& explanation, const Execution& execution)
{
    const auto [tick, observer, target] = explanation.question;
    const auto checks = execution.timeline().checks(observer, target);
    explanation.turn = execution.timeline().turnAt(observer, target, tick);
    // What is asked of an altered check is only whether it passes.
    explanation.due = explanation.altered
        || !execution.sightOf(explanation.snapshot.stats(execution.context(), observer)).traits().scheduled
        || (explanation.turn < checks.size() && checks[explanation.turn].tick == tick);
    if (const auto* previous = latestOf(checks, tick - 1)) {
        const auto unchanged = [&](UnitIndex unit, Presence also) {
            const auto history = execution.timeline().presence(unit);
            return std::ranges::none_of(history, [&](const Timed<Presence>& entry) {
                return entry.tick > previous->tick && entry.tick <= explanation.question.tick
                    && entry.value != Presence::Active && entry.value != also;
            });
        };
        explanation.previous = *previous;
        explanation.stands = previous->value == Outcome::Passed && !execution.teamsAt(tick - 1).allied(observer, target)
            && unchanged(observer, Presence::Active) && unchanged(target, Presence::Asleep);
    }
    if (const auto next = std::ranges::upper_bound(checks, tick, {}, &Timed<Outcome>::tick); next != checks.end())
        explanation.next = next->tick;
    explanation.visibility
        = execution.timeline().visibilityAt(explanation.snapshot.teams->ofUnit[observer], target, tick);
}

/// For a pair of which one is destroyed or has no position.
void explainWithoutCheck(Explanation& explanation, const Execution& execution)
{
    const MatchContext& context = execution.context();
    const auto [tick, observer, target] = explanation.question;
    const auto presenceOf = [&](UnitIndex unit) { return explanation.snapshot.unitStates[unit].presence; };
    for (const UnitIndex unit : {observer, target}) {
        if (presenceOf(unit) == Presence::Absent || presenceOf(unit) == Presence::NotYet)
            explanation.missing.push_back("the position of " + context.label(unit));
    }

    // Presence runs from "not yet" through "absent" to "destroyed", which settles the most.
    const UnitIndex unit = isCheckable(presenceOf(observer))
            || (!isCheckable(presenceOf(target)) && presenceOf(target) > presenceOf(observer))
        ? target
        : observer;
    const auto since
        = [&, now = tick] { return context.clock().format(latestOf(execution.timeline().presence(unit), now)->tick); };
    explanation.reason = nameOf(Reason::Unknown);
    explanation.due = explanation.altered;
    if (presenceOf(unit) == Presence::NotYet) {
        explanation.summary
            = fmt::format("Cannot tell: the recording has no position for {} yet.", context.label(unit));
    } else if (presenceOf(unit) != Presence::Destroyed) {
        explanation.summary = fmt::format(
            "Cannot tell: the recording has had no position for {} since {}.", context.label(unit), since());
    } else {
        explanation.spotted = false;
        explanation.reason = "destroyed";
        explanation.summary
            = fmt::format("Not spotted: {} was destroyed at {}, and wrecks neither see nor are checked.",
                context.label(unit), since());
    }
}

void giveVerdict(const SightSystem& sight, const Pairing& pair, const Execution& execution, Explanation& explanation)
{
    const Outcome recorded = explanation.examination.emplace(sight.examineLook(pair)).outcome;
    const Outcome outcome = explanation.examination->outcome = sight.verdictOn(pair, execution.timeline());
    if (outcome != Outcome::Unknown)
        explanation.spotted = outcome == Outcome::Passed;
    sight.explainLook(pair, execution, explanation);
    doubtRays(pair, explanation.rays);
    if (pair.observer.state.presence != Presence::Asleep) {
        if (outcome == Outcome::Unknown || !explanation.readings.empty())
            explainDoubts(sight, pair, recorded, explanation);
        else if (outcome == Outcome::Failed)
            doubtGround(sight, pair, explanation);
        return;
    }
    explanation.spotted = false;
    explanation.reason = explanation.gist = "asleep";
    explanation.headline = {};
    explanation.summary = fmt::format("Not spotted: {} was asleep, with no player within {}{}.",
        pair.context.label(pair.observerIndex), metres(pair.context.rules->world.wakeRadius),
        outcome == Outcome::Passed ? "; awake, it would have seen" : "");
}

void completeHeadline(Explanation& explanation, const MatchContext& context)
{
    Headline& headline = explanation.headline;
    if (!explanation.spotted)
        explanation.gist.clear();
    if (!explanation.spotted && explanation.server != nullptr) {
        const std::string lead = serverLead(*explanation.server, context);
        explanation.serverWords = lead.size();
        explanation.summary.insert(0, lead);
        headline.sentence.insert(0, headline.sentence.empty() ? "" : lead);
    }
    if (headline.word.empty() && explanation.spotted)
        headline = *explanation.spotted ? Headline{"SPOTTED", Tone::Spotted} : Headline{"NOT SPOTTED", Tone::Open};
    else if (headline.word.empty())
        headline = {"UNKNOWN", Tone::Uncertain};
    if (headline.sentence.empty())
        headline.sentence = explanation.summary;
}

void noteClaims(Explanation& explanation, const Execution& execution)
{
    constexpr double kWidestSlack = 60;
    const auto [tick, observer, target] = explanation.question;
    const Clock& clock = execution.match().clock();
    for (const Claim& claim :
        between(execution.match().claims, tick - clock.ticks(kWidestSlack), tick + clock.ticks(kWidestSlack))) {
        if (claim.target != target || std::abs(claim.tick - tick) > clock.ticks(claim.slack))
            continue;
        const bool ofPair = claim.means == ClaimKind::Check ? claim.observer == observer
                                                            : claim.means == ClaimKind::Team
                && claim.team == execution.context().teamName(explanation.snapshot.teams->ofUnit[observer]);
        if (ofPair && tickOf(claim, execution) == tick)
            explanation.notes.push_back(fmt::format(
                "The server says that {} at {}.", claimWords(claim, execution.context()), clock.format(claim.tick)));
    }
}

Explanation explainOn(const MatchContext& context, const Systems& systems, TickState now, const Execution& execution,
    const Question& question, bool altered, bool brief = false)
{
    const auto [tick, observer, target] = question;
    if (observer == target)
        refuse("{} is both the observer and the target", context.label(target));
    if (now.teams->allied(observer, target))
        refuse("{} and {} are allies{}; allies always know each other and are never checked", context.label(observer),
            context.label(target),
            execution.timeline().areEverEnemies(observer, target) ? " at " + context.clock().format(tick) : "");

    Explanation explanation;
    explanation.question = question;
    explanation.snapshot = std::move(now);
    explanation.altered = altered;
    explanation.brief = brief;
    placeInSchedule(explanation, execution);
    noteClaims(explanation, execution);
    explanation.server = claimOn(execution, question, explanation.snapshot.teams->ofUnit[observer]);
    const Pairing pair = Pairing::of(context, explanation.snapshot, observer, target, explanation.turn);
    const bool present = execution.canPair(explanation.snapshot, observer, target);
    if (!present)
        explainWithoutCheck(explanation, execution);
    const bool isUnsure = !explanation.spotted
        && (pair.observer.state.presence == Presence::Unsure || pair.target.state.presence == Presence::Unsure);
    for (const auto& system : systems) {
        if (!system->runsFor(pair.observer.stats))
            continue;
        // A later system's answer matters more, so its sections come first.
        const std::vector<Section> earlier = std::exchange(explanation.sections, {});
        if (present && explanation.systems.empty()) {
            giveVerdict(*system, pair, execution, explanation);
        } else if (isUnsure && explanation.systems.empty()) {
            explainUnsure(*system, pair, explanation);
        } else if (present || (system->traits().remembers && !isUnsure)) {
            system->explainLook(pair, execution, explanation);
            explainMeterDoubts(pair, explanation);
        }
        for (Section& section : explanation.sections)
            section.system = system->traits().name;
        explanation.sections.insert(explanation.sections.end(), earlier.begin(), earlier.end());
        explanation.systems.push_back(system);
    }
    if (const Claim* claim = explanation.server; claim != nullptr && claim->means == ClaimKind::Check && present
        && !altered && std::abs(claim->tick - tick) <= context.clock().ticks(claim->slack))
        addCounterparts(*claim, pair, explanation);
    completeHeadline(explanation, context);
    return explanation;
}

} // namespace

std::optional<Examination> examineAt(
    const Execution& execution, const TickState& now, UnitIndex observer, UnitIndex target)
{
    if (!execution.canPair(now, observer, target))
        return std::nullopt;
    const Pairing pair = Pairing::of(
        execution.context(), now, observer, target, execution.timeline().turnAt(observer, target, now.tick));
    Examination examination = execution.sightOf(pair.observer.stats).examineLook(pair);
    examination.outcome = execution.verdictOn(pair);
    return examination;
}

Explanation explain(const Execution& execution, const Question& question)
{
    Explanation explanation = explainWithoutCause(execution, question);
    explanation.cause = causeOf(explanation, execution);
    if (explanation.cause && !explanation.cause->words.empty()) {
        for (std::string* text : {&explanation.summary, &explanation.headline.sentence})
            text->insert(0, explanation.cause->words + " ");
    }
    return explanation;
}

Explanation explainWithoutCause(const Execution& execution, const Question& question)
{
    return explainOn(
        execution.context(), execution.systems(), execution.momentAt(question.tick), execution, question, false);
}

Explanation explainBriefly(const Execution& execution, const Question& question, TickState now)
{
    return explainOn(execution.context(), execution.systems(), std::move(now), execution, question, false, true);
}

Explanation explainAltered(const Execution& execution, const Question& question, const MatchContext& context,
    const Systems& systems, TickState now)
{
    return explainOn(context, systems, std::move(now), execution, question, true);
}

Tick tickOf(const Claim& claim, const Execution& execution)
{
    const Tick end = execution.match().end;
    const auto bothPresent = [&](Tick tick) {
        const auto present = [&](UnitIndex unit) {
            return unit == kNoUnit || isCheckable(execution.timeline().presenceAt(unit, tick));
        };
        return tick >= 0 && tick <= end && present(claim.observer) && present(claim.target);
    };
    const Tick slack = execution.match().clock().ticks(claim.slack);
    for (Tick offset = 0; offset <= slack; ++offset) {
        for (const Tick tick : {claim.tick - offset, claim.tick + offset}) {
            if (bothPresent(tick))
                return tick;
        }
    }
    return std::min(claim.tick, end);
}

Question withinSlack(const Question& question, const Execution& execution)
{
    const auto present
        = [&](UnitIndex unit) { return isCheckable(execution.timeline().presenceAt(unit, question.tick)); };
    if (present(question.observer) && present(question.target))
        return question;
    for (const Claim& claim : execution.match().claims) {
        if (claim.means == ClaimKind::Check && claim.observer == question.observer && claim.target == question.target
            && std::abs(claim.tick - question.tick) <= execution.match().clock().ticks(claim.slack))
            return {tickOf(claim, execution), question.observer, question.target};
    }
    return question;
}

} // namespace sightline
