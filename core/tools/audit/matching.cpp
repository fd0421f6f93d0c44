#include "core/tools/audit/matching.h"

#include "core/tools/explain/explain.h"

namespace sightline {

/// One player's recording shows an enemy only once the server has spotted it.
static bool isFirstSight(const Event& event, const Timeline& timeline, const Match& match)
{
    const auto* presence = latestOf(timeline.presence(event.unit), event.tick);
    return match.isOneSided() && presence != nullptr && event.kind == EventKind::Spotted
        && event.tick - presence->tick <= match.clock().ticks(3);
}

Visibility asClaimed(Visibility visibility, const Match& match)
{
    return visibility == Visibility::Contact && match.info.claimsCountContacts ? Visibility::Spotted : visibility;
}

Visibility claimedViewAt(const Execution& execution, TeamIndex team, UnitIndex target, Tick tick)
{
    return asClaimed(execution.timeline().visibilityAt(team, target, tick), execution.match());
}

std::vector<Transition> transitionsOf(const Execution& execution)
{
    const Timeline& timeline = execution.timeline();
    std::vector<Transition> transitions;
    for (const Event& event : timeline.events()) {
        // A unit that joins a team is not lost by it.
        if (!event.changesVisibility() || event.kind == EventKind::Unknown
            || execution.teamsAt(event.tick).ofUnit[event.unit] == event.team)
            continue;
        const Visibility now = asClaimed(static_cast<Visibility>(event.kind), execution.match());
        const Visibility before = claimedViewAt(execution, event.team, event.unit, event.tick - 1);
        const auto isWreck = [&](Tick tick) { return timeline.presenceAt(event.unit, tick) == Presence::Destroyed; };
        if (isShown(before) != isShown(now) && (now == Visibility::Spotted || before != Visibility::Unknown))
            transitions.push_back({event.tick, event.team, event.unit, event.other, isShown(now),
                before == Visibility::Unknown || isFirstSight(event, timeline, execution.match()),
                !isShown(now) && isWreck(event.tick) && !isWreck(event.tick - 1)});
    }
    return transitions;
}

std::vector<std::optional<std::size_t>> matchTeamClaims(const Execution& execution,
    const std::vector<Transition>& transitions, const std::function<Tick(const Claim&, const Transition&)>& reach)
{
    const std::vector<Claim>& claims = execution.match().claims;
    std::map<std::tuple<TeamIndex, UnitIndex, bool>, std::vector<std::size_t>> ofKind;
    for (std::size_t index = 0; index < transitions.size(); ++index)
        ofKind[{transitions[index].team, transitions[index].target, transitions[index].spotted}].push_back(index);

    std::vector<std::tuple<Tick, std::size_t, std::size_t>> pairings;
    for (std::size_t index = 0; index < claims.size(); ++index) {
        const Claim& claim = claims[index];
        if (claim.means != ClaimKind::Team)
            continue;
        for (const std::size_t candidate :
            ofKind[{execution.context().findTeam(claim.team), claim.target, claim.spotted}]) {
            if (const Tick apart = std::abs(transitions[candidate].tick - claim.tick);
                apart <= reach(claim, transitions[candidate]))
                pairings.emplace_back(apart, index, candidate);
        }
    }
    std::ranges::sort(pairings);
    std::vector<std::optional<std::size_t>> answers(claims.size());
    std::vector<bool> used(transitions.size());
    for (const auto& [apart, claim, transition] : pairings) {
        if (!answers[claim] && !used[transition]) {
            answers[claim] = transition;
            used[transition] = true;
        }
    }
    return answers;
}

std::optional<Outcome> outcomeAt(const TickState& moment, const Execution& execution, const Claim& hoped)
{
    const UnitState& observer = moment.unitStates[hoped.observer];
    const UnitState& target = moment.unitStates[hoped.target];
    const bool looks = execution.looks(moment, hoped.observer);
    if ((observer.presence == Presence::Destroyed && !looks) || target.presence == Presence::Destroyed
        || observer.presence == Presence::Asleep)
        return Outcome::Failed;
    if (!looks || !target.canBeChecked())
        return std::nullopt;
    const MatchContext& context = execution.context();
    const std::uint32_t turns
        = execution.sightOf(context.statsOf(observer)).turnsOf(context.statsOf(observer), *context.rules);
    std::optional<Outcome> nearest;
    for (std::uint32_t turn = 0; turn < turns && !bearsOut(nearest, hoped); ++turn) {
        const Outcome outcome = execution.verdictOn(Pairing::of(context, moment, hoped.observer, hoped.target, turn));
        if (nearest != Outcome::Unknown || bearsOut(outcome, hoped))
            nearest = outcome;
    }
    return nearest;
}

std::optional<Outcome> dueOutcomeFor(const Claim& claim, const Execution& execution)
{
    const Tick tick = tickOf(claim, execution);
    const auto due = execution.timeline().standing(claim.observer, claim.target, tick);
    const bool isTheOnlyCheck = execution.rules().spotting.schedule == ScheduleSource::Recorded
        && execution.context().program().senses.empty();
    return due && due->tick == tick && (isTheOnlyCheck || bearsOut(due->value, claim)) ? std::optional(due->value)
                                                                                       : std::nullopt;
}

std::optional<Outcome> outcomeFor(const Claim& claim, const Execution& execution)
{
    if (claim.tick > execution.match().end || execution.teamsAt(claim.tick).allied(claim.observer, claim.target))
        return std::nullopt;
    const auto due = dueOutcomeFor(claim, execution);
    return due ? due : outcomeAt(execution.momentAt(tickOf(claim, execution)), execution, claim);
}

Tick afterglowOf(const Execution& execution)
{
    const bool lingers = execution.sight().traits().lingers || !execution.context().program().senses.empty();
    return std::max(execution.sight().traits().fades,
        lingers ? execution.match().clock().ticks(execution.rules().longestAfterglow()) : 0);
}

} // namespace sightline
