#include "core/tools/explain/story.h"

#include "core/tools/explain/explain.h"
#include "core/world/words/phrases.h"

namespace sightline {
namespace {

Beat spotBeat(const Episode& episode, const Execution& execution)
{
    const MatchContext& context = execution.context();
    const bool mayGoOn
        = execution.timeline().visibilityAt(episode.team, episode.target, episode.until) == Visibility::Unknown;
    std::string text = "Spotted by " + context.label(episode.spotter);
    if (!episode.keepers.empty())
        text += ", kept by " + unitsWords(episode.keepers, context);
    text += episode.until == kNever
        ? ", to the end"
        : (mayGoOn ? ", for at least " : ", for ") + secondsText(context.clock().seconds(episode.until - episode.from));
    return {episode.from, BeatKind::Spotted, episode.spotter, text, {episode.from, episode.spotter, episode.target}};
}

/// One enemy's look at the player, at some time within the slack of a warning.
struct Suspicion {
    Question look;
    Clearance line = Clearance::Blocked;
    std::tuple<int, Clearance, std::size_t, std::pair<int, double>> rank; ///< The less, the likelier.
};

Suspicion suspicionOf(const Explanation& look, std::size_t order)
{
    const bool passes = look.spotted.value_or(false);
    const Clearance line = passes || look.rays.count(Clearance::Open) > 0 ? Clearance::Open
        : look.rays.count(Clearance::Uncertain) > 0                       ? Clearance::Uncertain
                                                                          : Clearance::Blocked;
    const int verdict = passes ? (look.due || look.stands ? 0 : 1) : look.spotted.has_value() ? 3 : 2;
    return {look.question, line, {verdict, line, order, look.examination->shortfall}};
}

/// A warning says only that some enemy saw the player, so all who could have are named. The likeliest of their looks
/// is the one that a question about that time is answered with.
Beat warningBeat(const Claim& claim, const std::vector<Episode>& episodes, const Execution& execution)
{
    const MatchContext& context = execution.context();
    const Tick tick = tickOf(claim, execution);
    const Tick slack = context.clock().ticks(claim.slack);
    const TeamIndex team = context.findTeam(claim.team);
    std::vector<Tick> times;
    for (const Episode& episode : episodes) {
        if (episode.team == team && std::abs(episode.from - tick) <= slack)
            times.push_back(episode.from);
    }
    times.insert(times.end(), {tick, std::max(0, tick - slack), std::min(execution.match().end, tick + slack)});
    std::map<UnitIndex, Suspicion> lines;
    std::optional<Suspicion> likeliest;
    for (std::size_t order = 0; order < times.size(); ++order) {
        const Tick then = times[order];
        for (const UnitIndex enemy : execution.teamsAt(then).lookersFor(team, claim.target)) {
            if (execution.timeline().presenceAt(enemy, then) != Presence::Active)
                continue;
            const Explanation look = explainWithoutCause(execution, {then, enemy, claim.target});
            if (!look.examination || !look.withinReach)
                continue;
            const Suspicion one = suspicionOf(look, order);
            Suspicion& kept = lines.try_emplace(enemy, one).first->second;
            if (std::tie(one.line, one.rank) < std::tie(kept.line, kept.rank))
                kept = one;
            if (!likeliest || one.rank < likeliest->rank)
                likeliest = one;
        }
    }
    std::string text = fmt::format("Sixth Sense lit at {}, so {} at about this time.",
        context.clock().format(claim.tick + context.clock().ticks(*claim.warnedAfter)), claimWords(claim, context));
    std::vector<UnitIndex> suspects;
    for (const auto& [clearance, words] :
        {std::pair(Clearance::Open, "Had a line"), {Clearance::Uncertain, "May have had a line"}}) {
        std::vector<std::string> names;
        for (const auto& [enemy, own] : lines) {
            if (own.line == clearance) {
                names.push_back(context.label(enemy)
                    + (own.look.tick == tick ? "" : fmt::format(" (at {})", context.clock().format(own.look.tick))));
                suspects.push_back(enemy);
            }
        }
        text += names.empty() ? "" : fmt::format(" {}: {}.", words, listed(names));
    }
    text += suspects.empty() ? " No enemy that the recording shows had a line." : "";
    if (const std::size_t unplaced = unplacedMembers(execution, team, tick); unplaced > 0)
        text += fmt::format(" The observer may be {} that the recording does not show then.",
            unplaced == 1 ? "the one enemy" : fmt::format("any of {} enemies", unplaced));
    return {claim.tick, BeatKind::ServerSpotted, kNoUnit, text,
        likeliest ? likeliest->look : questionOf(claim, execution).value_or(Question{tick, kNoUnit, claim.target}),
        suspects};
}

Beat blowBeat(const Event& event, const std::vector<Episode>& episodes, const Execution& execution)
{
    const MatchContext& context = execution.context();
    const bool killed = event.kind == EventKind::Destroyed;
    Beat beat{event.tick, killed ? BeatKind::Killed : BeatKind::Hit, event.other, killed ? "Destroyed" : "Hit",
        questionOf(event, execution).value_or(Question{event.tick, kNoUnit, event.unit})};
    beat.text += event.assumed ? " (assumed)" : "";
    if (event.other == kNoUnit)
        return beat;
    beat.text += " by " + context.label(event.other);
    const TeamIndex team = execution.teamsAt(event.tick).ofUnit[event.other];
    // A death can itself hide the wreck, so what counts is also the tick before.
    const Tick before = std::max(0, event.tick - 1);
    const auto seen = std::ranges::find_if(episodes, [&](const Episode& episode) {
        return episode.team == team && (episode.holds(event.tick) || episode.holds(before));
    });
    if (seen != episodes.end()) {
        beat.text
            += seen->spotter == event.other ? ", who had spotted it" : "; spotted by " + context.label(seen->spotter);
        beat.deciding = {seen->from, seen->spotter, event.unit};
    } else if (execution.teamsAt(event.tick).allied(event.other, event.unit)) {
        beat.text += ", of its own team";
    } else if (isUnseen(execution.timeline().visibilityAt(team, event.unit, event.tick))
        && isUnseen(execution.timeline().visibilityAt(team, event.unit, before))
        && unplacedMembers(execution, team, event.tick) == 0) {
        beat.text += " while hidden: a blind shot";
    }
    return beat;
}

} // namespace

std::vector<Beat> storyOf(const Execution& execution, UnitIndex target)
{
    const MatchContext& context = execution.context();
    const std::vector<Episode> episodes = episodesOf(execution, target);
    std::vector<Beat> beats;
    beats.reserve(episodes.size());
    for (const Episode& episode : episodes)
        beats.push_back(spotBeat(episode, execution));
    for (const Event& event : execution.timeline().events()) {
        if (event.unit == target && (event.kind == EventKind::Hit || event.kind == EventKind::Destroyed))
            beats.push_back(blowBeat(event, episodes, execution));
    }
    // A spot that only the server knows of is as much part of the player's match as one that we find.
    for (const Claim& claim : execution.match().claims) {
        if (claim.target == target && claim.warnedAfter && claim.means == ClaimKind::Team
            && context.findTeam(claim.team) != kNoTeam) {
            beats.push_back(warningBeat(claim, episodes, execution));
            continue;
        }
        const bool isSpot = claim.spotted
            && (claim.means == ClaimKind::Team
                || (claim.means == ClaimKind::Check && !execution.match().info.allChecks));
        if (claim.target != target || !isSpot
            || std::ranges::any_of(episodes, [&](const Episode& episode) { return episode.holds(claim.tick); }))
            continue;
        beats.push_back(
            {claim.tick, BeatKind::ServerSpotted, claim.observer, "The server says that " + claimWords(claim, context),
                questionOf(claim, execution)
                    .value_or(Question{std::min(claim.tick, execution.match().end), kNoUnit, target})});
    }
    std::ranges::stable_sort(beats, {}, &Beat::tick);
    return beats;
}

} // namespace sightline
