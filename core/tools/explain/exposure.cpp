#include "core/tools/explain/exposure.h"

#include "core/tools/explain/doubting.h"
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
    if (const TeamIndex source = exposure.deciding->snapshot.teams->ofUnit[exposure.episode->spotter];
        source != exposure.team)
        now += fmt::format(" That is shared with them by {}.", teamWords(context, source));
    return fmt::format("{} has been visible to {} since {}. {}{}", context.label(exposure.target),
        teamWords(context, exposure.team), context.clock().format(exposure.episode->from),
        exposure.deciding->headline.sentence, now);
}

std::string unshownSummary(const Exposure& exposure, const Execution& execution, Presence presence)
{
    const MatchContext& context = execution.context();
    const std::string& target = context.label(exposure.target);
    const std::string team = teamWords(context, exposure.team);
    if (presence == Presence::Destroyed)
        return fmt::format("{} was destroyed at {}.", target,
            context.clock().format(latestOf(execution.timeline().presence(exposure.target), exposure.tick)->tick));
    return fmt::format("{}{}",
        exposure.visibility == Visibility::Contact
            ? fmt::format("{} is a contact for {}, which does not see it.", target, team)
            : fmt::format("{} is hidden from {}.", target, team),
        exposure.deciding ? " " + exposure.deciding->headline.sentence : "");
}

std::string serversWordOn(const Exposure& exposure, const Execution& execution, Presence presence)
{
    const MatchContext& context = execution.context();
    if (const Claim* claim = claimOn(execution, {exposure.tick, kNoUnit, exposure.target}, exposure.team))
        return serverLead(*claim, context);
    const UnitIndex recorder = execution.match().info.recorder;
    if (recorder != kNoUnit && execution.teamsAt(exposure.tick).ofUnit[recorder] == exposure.team
        && isCheckable(presence))
        return fmt::format("The server was showing {} to {}, who made the recording. ", context.label(exposure.target),
            context.label(recorder));
    return "";
}

/// Why a state is unknown although each recorded member's check of it fails now.
std::string blindWords(Exposure& exposure, const Execution& execution)
{
    const DoubtIndex& doubts = execution.context().doubts();
    for (const UnitIndex member : execution.teamsAt(exposure.tick).lookersFor(exposure.team, exposure.target)) {
        for (const Doubted value : {Doubted::Unit, Doubted::Team}) {
            if (const Doubt* doubt = doubts.on(value, member, exposure.tick, exposure.tick)) {
                exposure.doubts = {*doubt};
                return doubt->cause + "." + cureWords(exposure.doubts);
            }
        }
    }
    if (const std::size_t unplaced = unplacedMembers(execution, exposure.team, exposure.tick); unplaced > 0)
        return fmt::format("{} no recorded position, and may see it. To settle it: use a recording that holds every "
                           "unit, as the server's does.",
            counted(unplaced, "enemy has", "enemies have"));
    return "it may have been spotted just before, and would still be shown.";
}

/// `doubted` is the latest check that was unknown, if that may still tell.
void explainUnknown(Exposure& exposure, const Execution& execution, Presence presence, bool doubted)
{
    const MatchContext& context = execution.context();
    const std::string opening
        = fmt::format("{}Cannot tell whether {} sees {}", serversWordOn(exposure, execution, presence),
            teamWords(context, exposure.team), context.label(exposure.target));
    const std::optional<Explanation>& deciding = exposure.deciding;
    const std::string check = deciding ? deciding->summary.substr(deciding->serverWords) : "";
    if (const Doubt* doubt = context.doubts().on(Doubted::Unit, exposure.target, exposure.tick, exposure.tick)) {
        exposure.doubts = {*doubt};
        exposure.summary = fmt::format("{}: {}.{}", opening, doubt->cause, cureWords(exposure.doubts));
    } else if (!isCheckable(presence) && presence != Presence::Destroyed) {
        exposure.summary = opening + ": the recording has no position for it at this time.";
    } else if (doubted && deciding->question.tick + context.clock().ticks(1) < exposure.tick) {
        exposure.doubts = deciding->doubts;
        exposure.summary = fmt::format("{}: a spot at {} would still be shown. {}", opening,
            context.clock().format(deciding->question.tick), check);
    } else if (doubted) {
        exposure.doubts = deciding->doubts;
        exposure.summary = check.starts_with("Cannot tell") ? serversWordOn(exposure, execution, presence) + check
                                                            : fmt::format("{}. {}", opening, check);
    } else {
        exposure.summary = fmt::format("{}: {}{}", opening, blindWords(exposure, execution),
            check.empty() ? "" : " Of those that are recorded: " + check);
    }
}

/// The latest check of the target that was unknown, since its state became so.
std::optional<Question> lapsedDoubt(const Exposure& exposure, const Execution& execution)
{
    const Timeline& timeline = execution.timeline();
    const Tick earliest = exposure.tick
        - execution.match().clock().ticks(execution.rules().longestAfterglow() + execution.rules().longestInterval());
    std::optional<Question> latest;
    for (const UnitIndex member : execution.teamsAt(exposure.tick).lookersFor(exposure.team, exposure.target)) {
        for (const auto& [tick, outcome] : timeline.allChecks(member, exposure.target, earliest, exposure.tick)) {
            if (outcome == Outcome::Unknown && (!latest || tick > latest->tick))
                latest = {tick, member, exposure.target};
        }
    }
    return latest;
}

/// What the member's sight stands at: its latest check or, where none is scheduled, a look on this tick.
std::optional<Timed<Outcome>> standingOutcome(
    const Execution& execution, const TickState& now, UnitIndex member, UnitIndex target)
{
    if (!execution.looks(now, member) || !now.unitStates[target].canBeChecked())
        return std::nullopt;
    const auto standing = execution.timeline().standing(member, target, now.tick);
    if (execution.sightOf(now.stats(execution.context(), member)).traits().scheduled
        || (standing && standing->value == Outcome::Passed))
        return standing;
    return Timed<Outcome>{now.tick, execution.verdictOn(Pairing::of(execution.context(), now, member, target))};
}

/// A look on this tick that may fail only because the ground is wrong.
std::optional<Question> sunkLook(const Exposure& exposure, const Execution& execution, const TickState& now)
{
    for (const UnitIndex member : now.teams->lookersFor(exposure.team, exposure.target)) {
        const Question look{now.tick, member, exposure.target};
        if (execution.canPair(now, member, exposure.target)
            && sunkUnitOf(Pairing::of(execution.context(), now, member, exposure.target)) != kNoUnit
            && doubtsGround(explainBriefly(execution, look, now)))
            return look;
    }
    return std::nullopt;
}

Exposure exposureTo(TeamIndex team, UnitIndex target, const Execution& execution, const TickState& snapshot,
    const std::vector<Episode>& episodes)
{
    const Timeline& timeline = execution.timeline();
    const Tick tick = snapshot.tick;
    const Presence presence = snapshot.unitStates[target].presence;
    Exposure exposure{tick, team, target, timeline.visibilityAt(team, target, tick), {}, {}, {}, {}};
    exposure.known = isKnown(execution, team, target, tick);
    for (const Episode& episode : episodes) {
        if (episode.team == team && episode.from <= tick)
            exposure.episode = episode;
    }
    std::optional<Question> doubted;
    for (const UnitIndex member : snapshot.teams->lookersFor(team, target)) {
        const auto standing = standingOutcome(execution, snapshot, member, target);
        if (standing && standing->value == Outcome::Passed && exposure.visibility == Visibility::Spotted)
            exposure.observers.push_back(member);
        if (standing && standing->value == Outcome::Unknown && !doubted)
            doubted = {standing->tick, member, target};
    }
    if (isShown(exposure.visibility) && exposure.episode && exposure.episode->holds(tick)) {
        exposure.deciding = explain(execution, {exposure.episode->from, exposure.episode->spotter, target});
        exposure.summary = shownSummary(exposure, execution);
        return exposure;
    }
    if (!doubted && exposure.visibility == Visibility::Unknown)
        doubted = lapsedDoubt(exposure, execution);
    if (!doubted && !isShown(exposure.visibility)) {
        doubted = sunkLook(exposure, execution, snapshot);
        exposure.known = exposure.known && !doubted;
    }
    if (doubted)
        exposure.deciding = explain(execution, *doubted);
    else if (const UnitIndex observer = likeliestObserver(execution, snapshot, team, target); observer != kNoUnit)
        exposure.deciding = explain(execution, {tick, observer, target});
    if (isShown(exposure.visibility))
        exposure.summary = fmt::format("{} is {} for {}, from a spot that was shared with them.",
            execution.context().label(target), nameOf(exposure.visibility), teamWords(execution.context(), team));
    else if (exposure.known)
        exposure.summary = unshownSummary(exposure, execution, presence);
    else
        explainUnknown(exposure, execution, presence, doubted.has_value());
    return exposure;
}

} // namespace

std::size_t unplacedMembers(const Execution& execution, TeamIndex team, Tick tick)
{
    return std::ranges::count_if(execution.teamsAt(tick).lookersFor(team, kNoUnit), [&](UnitIndex member) {
        const Presence presence = execution.timeline().presenceAt(member, tick);
        return presence == Presence::Absent || execution.context().doubts().mayBeAnywhere(presence);
    });
}

bool isKnown(const Execution& execution, TeamIndex team, UnitIndex target, Tick tick)
{
    const Visibility visibility = execution.timeline().visibilityAt(team, target, tick);
    const Presence presence = execution.timeline().presenceAt(target, tick);
    return visibility != Visibility::Unknown && presence != Presence::NotYet
        && (isShown(visibility) || presence == Presence::Destroyed || unplacedMembers(execution, team, tick) == 0);
}

UnitIndex likeliestObserver(const Execution& execution, const TickState& now, TeamIndex team, UnitIndex target)
{
    UnitIndex likeliest = kNoUnit;
    std::pair<bool, std::pair<int, double>> best{};
    for (const UnitIndex member : now.teams->lookersFor(team, target)) {
        const auto examination = examineAt(execution, now, member, target);
        if (!examination)
            continue;
        const std::pair rank{!execution.looks(now, member), examination->shortfall};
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
    const TickState snapshot = execution.momentAt(tick);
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
    if (event.kind >= EventKind::Impact && event.kind <= EventKind::NoReturn)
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
        observer = likeliestObserver(execution, execution.momentAt(tick), team, claim.target);
    if (observer == kNoUnit || claim.target == kNoUnit || execution.teamsAt(tick).allied(observer, claim.target))
        return std::nullopt;
    return Question{tick, observer, claim.target};
}

} // namespace sightline
