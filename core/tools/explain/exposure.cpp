#include "core/tools/explain/exposure.h"

#include "core/world/words/phrases.h"

namespace sightline {
namespace {

std::string shownSummary(const Exposure& exposure, const Execution& execution)
{
    const MatchContext& context = execution.context();
    const Tick since = latestOf(execution.timeline().visibility(exposure.team, exposure.target), exposure.tick)->tick;
    std::string now;
    if (exposure.visibility != Visibility::Spotted)
        now = fmt::format(" No check passes now; it has been {} since {}.", nameOf(exposure.visibility),
            context.clock().format(since));
    else if (exposure.observers != std::vector{exposure.episode->spotter})
        now = fmt::format(" Now in sight of {}.", unitsWords(exposure.observers, context));
    return fmt::format("{} has been visible to {} since {}. {}{}", context.label(exposure.target),
        teamWords(context, exposure.team), context.clock().format(exposure.episode->from), exposure.deciding->summary,
        now);
}

std::string unshownSummary(const Exposure& exposure, const Execution& execution, const Snapshot& snapshot)
{
    const MatchContext& context = execution.context();
    const std::string& target = context.label(exposure.target);
    const std::string team = teamWords(context, exposure.team);
    const Presence presence = snapshot.unitStates[exposure.target].presence;
    if (presence == Presence::Destroyed)
        return fmt::format("{} was destroyed at {}.", target,
            context.clock().format(execution.timeline().presence(exposure.target).back().tick));
    if (!isCheckable(presence))
        return fmt::format(
            "Cannot tell whether {} sees {}: the recording has no position for it at this time.", team, target);

    const std::size_t unplaced = unplacedMembers(execution, exposure.team, exposure.tick);
    std::string text = exposure.visibility == Visibility::Unknown
        ? fmt::format("Cannot tell whether {} sees {}.", team, target)
        : exposure.visibility == Visibility::Contact
        ? fmt::format("{} is a contact for {}, which does not see it.", target, team)
        : unplaced > 0 ? fmt::format("{} is hidden from the recorded members of {}.", target, team)
                       : fmt::format("{} is hidden from {}.", target, team);
    if (exposure.deciding)
        text += " " + exposure.deciding->summary;
    if (unplaced > 0)
        text
            += fmt::format(" {} no recorded position, and may see it.", counted(unplaced, "enemy has", "enemies have"));
    return text;
}

/// What the member's sight stands at: its latest check or, where none is scheduled, a look on this tick.
std::optional<Timed<Outcome>> standingOutcome(
    const Execution& execution, const TickState& now, UnitIndex member, UnitIndex target)
{
    if (!now.unitStates[member].canCheck() || !now.unitStates[target].canBeChecked())
        return std::nullopt;
    if (!execution.sight().traits().scheduled)
        return Timed<Outcome>{
            now.tick, execution.sight().wouldSee(Pairing::of(execution.context(), now, member, target))};
    const auto* check = latestOf(execution.timeline().checks(member, target), now.tick);
    return check != nullptr ? std::optional(*check) : std::nullopt;
}

Exposure exposureTo(TeamIndex team, UnitIndex target, const Execution& execution, const Snapshot& snapshot,
    const std::vector<Episode>& episodes)
{
    const Timeline& timeline = execution.timeline();
    const Tick tick = snapshot.tick;
    Exposure exposure{tick, team, target, timeline.visibilityAt(team, target, tick), {}, {}, {}, {},
        snapshot.unitStates[target].presence};
    for (const Episode& episode : episodes) {
        if (episode.team == team && episode.from <= tick)
            exposure.episode = episode;
    }
    std::optional<Question> doubted;
    for (const UnitIndex member : snapshot.teams->members[team]) {
        const auto standing = standingOutcome(execution, snapshot, member, target);
        if (standing && standing->value == Outcome::Passed && exposure.visibility == Visibility::Spotted)
            exposure.observers.push_back(member);
        if (standing && standing->value == Outcome::Unknown && !doubted)
            doubted = {standing->tick, member, target};
    }
    if (isShown(exposure.visibility) && exposure.episode) {
        exposure.deciding = explain(execution, {exposure.episode->from, exposure.episode->spotter, target});
        exposure.summary = shownSummary(exposure, execution);
        return exposure;
    }
    if (doubted)
        exposure.deciding = explain(execution, *doubted);
    else if (const UnitIndex observer = likeliestObserver(execution, snapshot, team, target); observer != kNoUnit)
        exposure.deciding = explain(execution, {tick, observer, target});
    exposure.summary = unshownSummary(exposure, execution, snapshot);
    return exposure;
}

} // namespace

std::size_t unplacedMembers(const Execution& execution, TeamIndex team, Tick tick)
{
    // In a player's recording, a unit that has not been seen yet is already out there.
    return std::ranges::count_if(execution.teamsAt(tick).members[team], [&](UnitIndex member) {
        const Presence presence = execution.timeline().presenceAt(member, tick);
        return presence == Presence::Absent
            || (presence == Presence::NotYet && execution.match().info.recorder != kNoUnit);
    });
}

UnitIndex likeliestObserver(const Execution& execution, const TickState& now, TeamIndex team, UnitIndex target)
{
    UnitIndex likeliest = kNoUnit;
    std::pair<bool, std::pair<int, double>> best{};
    for (const UnitIndex member : now.teams->members[team]) {
        const auto examination = examineAt(execution, now, member, target);
        if (!examination)
            continue;
        const std::pair rank{!now.unitStates[member].canCheck(), examination->shortfall};
        if (likeliest == kNoUnit || rank < best) {
            likeliest = member;
            best = rank;
        }
    }
    return likeliest;
}

UnitIndex wariestGuard(const Execution& execution, const TickState& now, UnitIndex target)
{
    UnitIndex wariest = kNoUnit;
    std::pair<double, double> most{-1, 0};
    for (UnitIndex guard = 0; guard < now.unitStates.size(); ++guard) {
        if (!meterScaleOf(now.stats(execution.context(), guard), execution.rules()) || now.teams->allied(guard, target)
            || !now.unitStates[guard].canBeChecked())
            continue;
        const std::pair rank(execution.timeline().meterAt(guard, target, now.tick).value,
            -distance(now.position(guard), now.position(target)));
        if (rank > most) {
            most = rank;
            wariest = guard;
        }
    }
    return wariest;
}

std::vector<Exposure> exposuresOf(const Execution& execution, UnitIndex target, Tick tick)
{
    const Teams& teams = execution.teamsAt(tick);
    const Snapshot snapshot = execution.snapshotAt(tick);
    const std::vector<Episode> episodes = episodesOf(execution, target);
    std::vector<Exposure> exposures;
    for (TeamIndex team = 0; team < teams.count(); ++team) {
        if (team != teams.ofUnit[target])
            exposures.push_back(exposureTo(team, target, execution, snapshot, episodes));
    }
    std::ranges::stable_partition(exposures, [](const Exposure& exposure) { return isShown(exposure.visibility); });
    return exposures;
}

std::optional<Question> questionOf(const Event& event, const Execution& execution)
{
    if (event.kind == EventKind::Indicator) {
        for (const Episode& episode : episodesOf(execution, event.unit)) {
            if (episode.indicator == event.tick)
                return Question{episode.from, episode.spotter, event.unit};
        }
    }
    if (event.other == kNoUnit || execution.teamsAt(event.tick).allied(event.other, event.unit))
        return std::nullopt;
    if (event.kind >= EventKind::Impact && event.kind <= EventKind::TrackingLost)
        return Question{event.tick, event.unit, event.other};
    // A wreck is not checked, so a hit or a death is explained by the moment before it.
    return Question{
        event.kind == EventKind::Destroyed || event.kind == EventKind::Hit ? std::max(0, event.tick - 1) : event.tick,
        event.other, event.unit};
}

std::optional<Question> questionOf(const Claim& claim, const Execution& execution)
{
    const MatchContext& context = execution.context();
    const Tick tick = tickOf(claim, execution);
    UnitIndex observer = claim.observer;
    if (const TeamIndex team = context.findTeam(claim.team);
        claim.means == ClaimKind::Team && team != kNoTeam && team != execution.teamsAt(tick).ofUnit[claim.target])
        observer = likeliestObserver(execution, execution.snapshotAt(tick), team, claim.target);
    if (observer == kNoUnit || claim.target == kNoUnit || execution.teamsAt(tick).allied(observer, claim.target))
        return std::nullopt;
    return Question{tick, observer, claim.target};
}

} // namespace sightline
