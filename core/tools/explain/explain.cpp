#include "core/tools/explain/explain.h"

#include "core/systems/spotting/changes.h"
#include "core/systems/spotting/summary.h"
#include "core/systems/spotting/sums.h"
#include "core/world/words/phrases.h"

namespace sightline {
namespace {

void placeInSchedule(Explanation& explanation, const Execution& execution)
{
    const auto [tick, observer, target] = explanation.question;
    const auto checks = execution.timeline().checks(observer, target);
    explanation.due = explanation.snapshot.isDue(observer, target);
    if (const auto* previous = latestOf(checks, tick - 1)) {
        const auto unchanged = [&](UnitIndex unit, Presence also) {
            const auto history = execution.timeline().presence(unit);
            return std::ranges::none_of(history, [&](const Timed<Presence>& entry) {
                return entry.tick > previous->tick && entry.tick <= explanation.question.tick
                    && entry.value != Presence::Active && entry.value != also;
            });
        };
        explanation.previous = *previous;
        explanation.stands = previous->value == Outcome::Passed && unchanged(observer, Presence::Active)
            && unchanged(target, Presence::Asleep);
    }
    if (const auto next = std::ranges::upper_bound(checks, tick, {}, &Timed<Outcome>::tick); next != checks.end())
        explanation.next = next->tick;
    explanation.visibility
        = execution.timeline().visibilityAt(execution.context().teams.ofUnit[observer], target, tick);
}

void giveVerdict(Explanation& explanation)
{
    const Presence observer = explanation.snapshot.unitStates[explanation.question.observer].presence;
    const Presence target = explanation.snapshot.unitStates[explanation.question.target].presence;
    if (observer == Presence::Destroyed || target == Presence::Destroyed
        || (explanation.decidingLine() != nullptr && observer == Presence::Asleep)) {
        explanation.spotted = false;
        explanation.reason = explanation.decidingLine() != nullptr ? "asleep" : "destroyed";
        return;
    }
    if (const auto& grid = explanation.grid) {
        explanation.reason = nameOf(grid->reason);
        explanation.spotted
            = grid->reason == Reason::Unknown ? std::nullopt : std::optional(grid->reason == Reason::Seen);
        return;
    }
    explanation.reason = nameOf(explanation.check ? explanation.check->reason : Reason::Unknown);
    if (explanation.check && explanation.check->outcome != Outcome::Unknown)
        explanation.spotted = explanation.check->outcome == Outcome::Passed;
}

void listMissing(Explanation& explanation, const MatchContext& context)
{
    const auto [tick, observer, target] = explanation.question;
    for (const UnitIndex unit : {observer, target}) {
        const Presence presence = explanation.snapshot.unitStates[unit].presence;
        if (presence == Presence::Absent || presence == Presence::NotYet)
            explanation.missing.push_back(fmt::format("the position of {}", context.label(unit)));
    }
    if (explanation.decidingLine() == nullptr)
        return;
    if (!context.unitStats[observer].viewRange)
        explanation.missing.push_back(fmt::format("the view range of {}", context.label(observer)));
    if (explanation.check && !explanation.check->ownCamouflage)
        explanation.missing.push_back(fmt::format("the camouflage of {}", context.label(target)));
    const SightLine& line = *explanation.decidingLine();
    if (line.clearance() != Clearance::Uncertain)
        return;
    if (line.doubt->kind == ObstacleKind::Solid)
        explanation.missing.push_back(fmt::format("the true shape of {}", obstacleId(*line.doubt, context.match->map)));
    else
        explanation.missing.emplace_back(
            line.doubt->kind == ObstacleKind::NoMap ? "the map" : "the height of the ground between them");
}

void noteOtherSpotters(Explanation& explanation, const MatchContext& context)
{
    const auto [tick, observer, target] = explanation.question;
    const std::vector<BodyPoint>& spotters = context.unitStats[observer].body.spotters;
    if (context.rules->spotting.spotters != SpotterUse::Alternate || spotters.size() < 2)
        return;
    DueCheck pair = explanation.snapshot.pair(observer, target);
    ++pair.turn;
    const CheckReport other = examine(explanation.snapshot.check(context, pair));
    explanation.notes.push_back(fmt::format(
        "Spotter points take turns. From the next one, the {}, {} of {} would be open.",
        spotters[other.rays.front().spotter].name, other.count(Clearance::Open), counted(other.rays.size(), "ray")));
}

void noteClaims(Explanation& explanation, const Execution& execution)
{
    constexpr double kWidestSlack = 60;
    const auto [tick, observer, target] = explanation.question;
    const Clock& clock = execution.match().clock();
    for (const Claim& claim :
        between(execution.match().claims, tick - clock.ticks(kWidestSlack), tick + clock.ticks(kWidestSlack))) {
        const bool ofPair = claim.means == ClaimKind::Check
            ? claim.observer == observer
            : claim.means == ClaimKind::Team && claim.team == execution.match().units[observer].team;
        if (ofPair && claim.target == target && std::abs(claim.tick - tick) <= clock.ticks(claim.slack)
            && tickOf(claim, execution) == tick)
            explanation.notes.push_back(fmt::format(
                "The server says that {} at {}.", claimWords(claim, execution.context()), clock.format(claim.tick)));
    }
}

void noteCaveats(Explanation& explanation, const MatchContext& context)
{
    const auto [tick, observer, target] = explanation.question;
    const CheckReport& check = *explanation.check;
    if (check.viewRange && !check.deciding().inCone
        && !atMost(*check.viewRange, context.rules->spotting.highestViewRange))
        explanation.notes.push_back(fmt::format("A view range of {} is over the {} that the game reaches.",
            metres(*check.viewRange), metres(context.rules->spotting.highestViewRange)));
    const BodyPoint& point = context.unitStats[target].body.checkPoints[check.deciding().point];
    if (point.mount != Mount::Hull && !explanation.snapshot.unitStates[target].pose.turret)
        explanation.notes.push_back(fmt::format(
            "The turret angle of {} is not recorded here, and is taken as straight ahead.", context.label(target)));
}

Explanation explainOn(
    const MatchContext& context, Snapshot snapshot, const Execution& execution, const Question& question, bool altered)
{
    const auto [tick, observer, target] = question;
    if (observer == target)
        refuse("{} is both the observer and the target", context.label(target));
    if (context.teams.allied(observer, target))
        refuse("{} and {} are allies; allies always know each other and are never checked", context.label(observer),
            context.label(target));

    Explanation explanation;
    explanation.question = question;
    explanation.snapshot = std::move(snapshot);
    explanation.check = examineAt(context, explanation.snapshot, observer, target);
    explanation.grid = gridReportAt(context, explanation.snapshot, observer, target);
    if (!altered)
        explanation.meter = meterReportAt(execution, explanation.snapshot, observer, target);
    placeInSchedule(explanation, execution);
    explanation.due = explanation.due || altered
        || explanation.grid; // What is asked of an altered check is only whether it passes.
    giveVerdict(explanation);
    listMissing(explanation, context);
    noteClaims(explanation, execution);
    if (explanation.check) {
        explanation.assumed
            = context.match->units[observer].assumes("viewRange") || context.match->units[target].assumes("camo");
        explanation.camouflage = camouflageSum(explanation, context);
        explanation.range = rangeSum(explanation, context);
        if (altered || explanation.previous)
            explanation.changes = changesSince(altered ? tick : explanation.previous->tick, explanation, execution);
        noteOtherSpotters(explanation, context);
        noteCaveats(explanation, context);
    }
    if (explanation.grid)
        explanation.range = gridTerms(*explanation.grid, context);
    explanation.summary = summaryOf(explanation, execution);
    return explanation;
}

} // namespace

std::optional<CheckReport> examineAt(
    const MatchContext& context, const Snapshot& snapshot, UnitIndex observer, UnitIndex target)
{
    if (!context.usesRays() || !snapshot.unitStates[observer].canBeChecked()
        || !snapshot.unitStates[target].canBeChecked())
        return std::nullopt;
    return examine(snapshot.check(context, snapshot.pair(observer, target)));
}

std::vector<std::string> objectsOn(const CheckReport& check, const Map& map)
{
    std::vector<std::string> ids;
    const auto add = [&](const std::string& id) {
        if (std::ranges::find(ids, id) == ids.end())
            ids.push_back(id);
    };
    for (std::size_t offset = 0; offset < check.rays.size(); ++offset) {
        const SightLine& line = check.rays[(check.decidingRay + offset) % check.rays.size()].line;
        if (line.blocker && line.blocker->kind == ObstacleKind::Solid)
            add(map.solids[line.blocker->index].id);
        for (const Cover& cover : line.foliage) {
            if (!line.blocker || line.blocker->kind == ObstacleKind::FoliageLimit)
                add(map.foliage[cover.crossing.index].id);
        }
    }
    return ids;
}

Explanation explain(const Execution& execution, const Question& question)
{
    return explainOn(execution.context(), execution.snapshotAt(question.tick), execution, question, false);
}

Explanation explainAltered(
    const Execution& execution, const Question& question, const MatchContext& context, Snapshot snapshot)
{
    return explainOn(context, std::move(snapshot), execution, question, true);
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
