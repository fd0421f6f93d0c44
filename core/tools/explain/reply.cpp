#include "core/tools/explain/reply.h"

#include "core/tools/explain/doubting.h"
#include "core/tools/explain/explain.h"
#include "core/tools/explain/exposure.h"
#include "core/tools/explain/flips.h"
#include "core/tools/explain/what_if.h"
#include "core/world/words/phrases.h"

namespace sightline {
namespace {

constexpr const char* kCannotTell = "The recording does not hold enough for us to tell";

constexpr const char* kCannotJudge
    = "The recording lacks the true view range or camouflage, so we can neither confirm nor dispute it.";
constexpr const char* kOnlyAnEstimate
    = " The recording lacks the true view range or camouflage, so this is only an estimate.";

/// Whether other figures in place of the typical ones could reverse the verdict.
bool hangsOnTypicalFigures(const Explanation& explanation, const MatchContext& context)
{
    if (!explanation.examination)
        return false;
    Trial trial(explanation, context);
    const bool range = trial.observer.unit.assumes("viewRange");
    const bool camo = trial.target.unit.assumes("camo");
    if (!range && !camo)
        return false;
    const Outcome outcome = trial.outcome();
    if (range)
        trial.observer.unit.viewRange.reset();
    if (camo)
        trial.target.unit.camo.reset();
    return rankOf(trial.outcome()) != rankOf(outcome);
}

/// `estimate` is what hangsOnTypicalFigures gives.
const char* replayShows(bool estimate)
{
    return estimate ? "replay of the match, with typical figures, suggests" : "replay of the match shows";
}

std::string serversWordToTarget(const Claim& claim, const MatchContext& context)
{
    return fmt::format("The server recorded that {} {} you at {}.",
        claim.means == ClaimKind::Check ? playersName(claim.observer, context) : "the enemy team",
        claim.spotted                         ? "spotted"
            : claim.means == ClaimKind::Check ? "did not see"
                                              : "lost sight of",
        playersTime(claim.tick, context.clock()));
}

/// For a check that fails. `hidden` is "you" or "it".
std::string plainlyWhyNot(const Explanation& explanation, std::string_view hidden)
{
    const SightLine* line = explanation.decidingLine();
    const ObstacleKind blocker = line != nullptr && line->blocker ? line->blocker->kind : ObstacleKind::Solid;
    if (!explanation.examination)
        return "one of you had been destroyed";
    if (explanation.reason == nameOf(Reason::Smoke))
        return fmt::format("smoke hid {}", hidden);
    if (explanation.reason == nameOf(Reason::Blocked))
        return fmt::format("{} was between you",
            blocker == ObstacleKind::Solid         ? "a solid obstacle"
                : blocker == ObstacleKind::Terrain ? "the ground"
                                                   : "cover");
    if (explanation.reason != nameOf(Reason::TooFar))
        return fmt::format("nothing had given {} away", hidden);
    const std::string away = metres(explanation.examination->distance);
    const auto limit = explanation.examination->figure("spottingDistance");
    if (!limit)
        return fmt::format("you were too far apart, at {}", away);
    return fmt::format("{} kept {} hidden beyond {}, and you were {} apart",
        explanation.examination->figure("environment").value_or(0) > 0 ? "camouflage and foliage" : "camouflage",
        hidden, metres(*limit), away);
}

std::string adviceFor(const Explanation& explanation, const MatchContext& context)
{
    std::vector<std::string> ways;
    for (const Flip& flip :
        explanation.systems.front()->traits().remembers ? std::vector<Flip>{} : flipsOf(explanation, context).list) {
        if (!flip.advice.empty() && ways.size() < 2)
            ways.push_back(flip.advice);
    }
    return ways.empty() ? "" : fmt::format(" You would have stayed hidden from it {}.", listed(ways, "or"));
}

std::string whySpotted(const Explanation& explanation)
{
    if (explanation.cause && !explanation.cause->toPlayer.empty())
        return explanation.cause->toPlayer;
    if (explanation.reason == nameOf(Reason::Proximity))
        return "So close, no cover can hide you.";
    return explanation.sense.empty()
        ? "It had a clear line to you, and you were within the range at which it could make you out."
        : "It noticed you by one of its senses.";
}

} // namespace

std::string playersTime(Tick tick, const Clock& clock)
{
    const auto seconds = static_cast<int>(clock.seconds(tick) + kTolerance);
    return fmt::format("{}:{:02}", seconds / 60, seconds % 60);
}

std::string playersName(UnitIndex unit, const MatchContext& context)
{
    return context.match->units[unit].name.empty() ? "an enemy" : context.label(unit);
}

std::string replyTo(const Explanation& explanation, const MatchContext& context)
{
    const auto [tick, observer, target] = explanation.question;
    const Claim* server = explanation.server;
    const std::string enemy = playersName(observer, context);
    const std::string at = playersTime(tick, context.clock());
    const std::string lead = server != nullptr ? serversWordToTarget(*server, context) + " " : "";
    if (!explanation.spotted)
        return server != nullptr && server->spotted
            ? fmt::format("{}{} why, so we can neither confirm nor dispute it.", lead, kCannotTell)
            : fmt::format("{}{} whether {} could see you at {}. We are sorry that we cannot say more.", lead,
                  kCannotTell, enemy, at);
    const bool spotted = *explanation.spotted;
    const bool estimate = hangsOnTypicalFigures(explanation, context);
    const std::string why = spotted ? whySpotted(explanation) : plainlyWhyNot(explanation, "you");
    const bool ofTeam = server != nullptr && server->means == ClaimKind::Team;
    // A check between two that fall due may differ from what stands, and a team may see by another member.
    const bool stands = ofTeam ? isShown(explanation.visibility) : explanation.due ? spotted : explanation.stands;
    if (server != nullptr && server->spotted != stands && (server->spotted != spotted || ofTeam)
        && !(ofTeam && explanation.visibility == Visibility::Unknown)) {
        if (estimate)
            return lead + kCannotJudge;
        return fmt::format("{}Our replay of the match does not agree: {}. We cannot explain the difference yet.", lead,
            stands        ? fmt::format("it shows you in sight of {}", spotted ? enemy : "the enemy")
                : spotted ? "it does not show you spotted yet"
                          : why);
    }
    if (!spotted)
        return fmt::format("{}Our {} that {} could not see you at {}. That is because {}.{}{}", lead,
            replayShows(estimate), enemy, at, why, estimate ? kOnlyAnEstimate : "",
            ofTeam && server->spotted && explanation.visibility == Visibility::Unknown
                ? fmt::format(" {} who did.", kCannotTell)
                : "");
    const std::string seen = fmt::format("{} {} you at {}, from {}", enemy,
        explanation.due || explanation.stands ? "spotted" : "was about to spot", at,
        metres(explanation.examination->distance));
    const std::string opening = server == nullptr || !server->spotted
        ? fmt::format("Our {} that {}.", replayShows(estimate), seen)
        : fmt::format("The server recorded that you were spotted at {}, and our {} that {}.",
              playersTime(server->tick, context.clock()), estimate ? replayShows(estimate) : "replay shows", seen);
    // How far to have stayed away follows from the figures, even where the verdict does not.
    return fmt::format("{} {}{}", opening, why,
        estimate                  ? kOnlyAnEstimate
            : explanation.assumed ? ""
                                  : adviceFor(explanation, context));
}

std::string replyTo(const Answer& answer, const Execution& execution)
{
    const MatchContext& context = execution.context();
    if (answer.check && (answer.isSpot || answer.visibility != Visibility::Unknown)) {
        Explanation explanation = explain(execution, *answer.check);
        // Our spot may have begun well before the server's, which is the one that the player asks about.
        if (explanation.spotted.value_or(false) && explanation.server == nullptr && isShown(answer.visibility)) {
            const Claim* later = claimOn(execution, {answer.tick, kNoUnit, answer.check->target},
                explanation.snapshot.teams->ofUnit[answer.check->observer]);
            if (later != nullptr && later->spotted && later->means == ClaimKind::Team)
                explanation.server = later;
        }
        return replyTo(explanation, context);
    }
    const std::string at = playersTime(answer.tick, context.clock());
    if (answer.visibility != Visibility::Unknown)
        return fmt::format("Our replay of the match shows that you were {} at {}. By then you, or all who could have "
                           "seen you, were out of play.",
            isShown(answer.visibility) ? "still visible from an earlier spot" : "not spotted", at);
    const Claim* server = answer.check ? claimOn(execution, {answer.tick, kNoUnit, answer.check->target},
                                             execution.teamsAt(answer.tick).ofUnit[answer.check->observer])
                                       : nullptr;
    return fmt::format("{}{} whether you were seen at {}, or by whom. We are sorry that we cannot say more.",
        server != nullptr ? serversWordToTarget(*server, context) + " " : "", kCannotTell, at);
}

std::string replyToObserver(const Explanation& explanation, const Execution& execution)
{
    const MatchContext& context = execution.context();
    const auto [tick, observer, target] = explanation.question;
    const std::string enemy = playersName(target, context);
    const std::string at = playersTime(tick, context.clock());
    const Claim* server = explanation.server;
    const std::string lead = server == nullptr
        ? ""
        : fmt::format("The server recorded that {} {} {} at {}. ",
              server->means == ClaimKind::Team ? "your team" : "you", server->spotted ? "spotted" : "had no sight of",
              enemy, playersTime(server->tick, context.clock()));
    const bool shown = isShown(explanation.visibility);
    if (!isKnown(execution, explanation.snapshot.teams->ofUnit[observer], target, tick)
        || (!shown && !explanation.spotted))
        return fmt::format(
            "{}{} whether you could see {} at {}. We are sorry that we cannot say more.", lead, kCannotTell, enemy, at);
    const bool estimate = hangsOnTypicalFigures(explanation, context);
    const char* caveat = estimate ? kOnlyAnEstimate : "";
    if (server != nullptr && server->spotted != shown && (server->spotted || server->means == ClaimKind::Team))
        return estimate
            ? lead + kCannotJudge
            : fmt::format("{}Our replay of the match does not agree: it has that enemy {} at {}. We cannot explain "
                          "the difference yet.",
                  lead, shown ? "visible to you" : "hidden", at);
    if (shown)
        return fmt::format(
            "{}Our {} that {} was visible to your team at {}. It does not show what was on your screen.{}", lead,
            replayShows(estimate), enemy, at, caveat);
    return fmt::format("{}Our {} that {} was hidden from you at {}. That is because {}.{}", lead, replayShows(estimate),
        enemy, at,
        *explanation.spotted ? "it had only just come into view, and spotting takes a moment"
                             : plainlyWhyNot(explanation, "it"),
        caveat);
}

} // namespace sightline
