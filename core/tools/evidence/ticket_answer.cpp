#include "core/tools/evidence/ticket_answer.h"

#include "core/tools/explain/explain.h"
#include "core/tools/explain/exposure.h"
#include "core/tools/explain/reply.h"
#include "core/world/words/phrases.h"

namespace sightline {
namespace {

constexpr double kFurthestComplaint = 60;

Tick tickMeant(const Complaint& complaint, UnitIndex player, const Execution& execution)
{
    const Match& match = execution.match();
    std::vector<Tick> deaths;
    for (const Event& event : execution.timeline().events()) {
        if (event.kind == EventKind::Destroyed && event.unit == player)
            deaths.push_back(std::max(0, event.tick - 1));
    }
    if (complaint.time.empty() && deaths.size() != 1)
        refuse("the time is missing, and {} {}", match.units[player].label(),
            deaths.empty() ? "did not die" : "died " + counted(deaths.size(), "time"));
    if (complaint.time.empty())
        return deaths.front();
    // A wreck sees nothing, so a question about seeing means the moment before.
    const Tick tick = match.parseTime(complaint.time);
    const auto after = std::ranges::upper_bound(deaths, tick);
    const bool wasDead
        = execution.timeline().presenceAt(player, tick) == Presence::Destroyed && after != deaths.begin();
    return complaint.question == TicketQuestion::Unseen && wasDead
            && tick - *(after - 1) <= match.clock().ticks(kFurthestComplaint)
        ? *(after - 1)
        : tick;
}

UnitIndex attackerNear(Tick tick, UnitIndex player, const Execution& execution)
{
    const Tick reach = execution.match().clock().ticks(kFurthestComplaint);
    const Event* nearest = nullptr;
    for (const Event& event : between(execution.timeline().events(), tick - reach, tick + reach)) {
        if ((event.kind == EventKind::Destroyed || event.kind == EventKind::Hit) && event.unit == player
            && event.other != kNoUnit
            && (nearest == nullptr || std::abs(event.tick - tick - 1) <= std::abs(nearest->tick - tick - 1)))
            nearest = &event;
    }
    if (nearest == nullptr)
        refuse("the recording names nobody who hit {} near then; name the enemy in a column \"other\"",
            execution.context().label(player));
    return nearest->other;
}

TicketAnswer whyUnseen(const Question& question, const Execution& execution)
{
    const Explanation explanation = explain(execution, question);
    const std::vector<Exposure> exposures = exposuresOf(execution, question.target, question.tick);
    const Exposure& team
        = *std::ranges::find(exposures, explanation.snapshot.teams->ofUnit[question.observer], &Exposure::team);
    return {std::string(nameOf(team.known ? team.visibility : Visibility::Unknown)), {}, {},
        team.known && !isShown(team.visibility) ? explanation.headline.sentence : team.summary,
        replyToObserver(explanation, execution), question};
}

TicketAnswer whereShot(Tick tick, UnitIndex player, UnitIndex other, const Execution& execution)
{
    const MatchContext& context = execution.context();
    nearestShot(execution, player, tick); // It refuses a player who has none, with the reason.
    const Shot* meant = nullptr;
    Tick apart = context.clock().ticks(kFurthestComplaint);
    for (const Shot& shot : execution.timeline().shots()) {
        if (shot.shooter == player && (other == kNoUnit || shot.target == other) && std::abs(shot.tick - tick) <= apart)
            std::tie(meant, apart) = std::pair(&shot, std::abs(shot.tick - tick));
    }
    if (meant == nullptr)
        refuse("{} fired no shot{} within a minute of {}", context.label(player),
            other == kNoUnit ? "" : " at " + context.label(other), context.clock().format(tick));
    const ShotReport report = reportOn(*meant, execution);
    return {std::string(nameOf(report.outcome)), {}, {}, report.summary, replyTo(report, execution),
        {meant->tick, player, meant->target}, report.key()};
}

std::string plainlyWhyMissed(const ShotReport& report)
{
    constexpr std::array kWords{"the gun was set for another range", "the aim did not allow for how it was moving",
        "the gun had not caught up with your sight", "the gun and the sight are set apart", "the aim was off",
        "of the shell's natural scatter", "it changed speed or course while the shell flew",
        "the gun had not finished elevating", "the shell flies at another speed than the sight allows for"};
    return kWords[static_cast<std::size_t>(report.miss->largest())];
}

/// Whether the server has the shell strike its target; nothing if it does not say.
std::optional<bool> serversHit(const Shot& shot, const Execution& execution)
{
    const Tick landed = shot.landing ? shot.landing->tick : shot.tick;
    const Tick reach = execution.match().clock().ticks(1);
    for (const Claim& claim : between(execution.match().claims, shot.tick, landed + reach)) {
        if (claim.means == ClaimKind::Impact && claim.observer == shot.shooter && claim.target != kNoUnit)
            return claim.target == shot.target;
    }
    const bool hit = std::ranges::any_of(
        between(execution.timeline().events(), shot.tick, landed + reach), [&](const Event& event) {
            return event.kind == EventKind::Hit && event.unit == shot.target && event.other == shot.shooter;
        });
    return hit ? std::optional(true) : std::nullopt;
}

} // namespace

std::string replyTo(const ShotReport& report, const Execution& execution)
{
    const Shot& shot = report.shot;
    const std::string yours = fmt::format("your shot at {}", playersTime(shot.tick, execution.match().clock()));
    if (shot.refused())
        return fmt::format("Our replay of the match shows that {} was not fired. The gun was not ready: it was "
                           "loading, or could not point where you aimed.",
            yours);
    if (!report.miss || report.outcome == ShotOutcome::Unknown || report.outcome == ShotOutcome::InFlight)
        return fmt::format(
            "The recording does not hold enough for us to tell {} {}. We are sorry that we cannot say more.",
            report.miss ? "what became of" : "who was the target of", yours);
    const std::string enemy = playersName(shot.target, execution.context());
    const std::optional<bool> server = serversHit(shot, execution);
    const bool hit = report.outcome == ShotOutcome::Hit;
    const std::string lead = server
        ? fmt::format("The server recorded that {} {} {}. ", yours, *server ? "hit" : "did not hit", enemy)
        : "";
    if (server && *server != hit)
        return fmt::format(
            "{}Our replay of the match does not agree, and has it as a {}. We cannot explain the difference yet.", lead,
            hit ? "hit" : "miss");
    const std::string opening = fmt::format("{}Our replay of the match shows that {}", lead, server ? "it" : yours);
    if (hit)
        return fmt::format("{} struck {} from {}. It does not show whether the shell did damage.", opening, enemy,
            metres(report.miss->distance));
    if (report.outcome == ShotOutcome::Blocked)
        return fmt::format("{} was on target for {}. It struck something else on the way, after {}.", opening, enemy,
            metres(distance(shot.flight.position, shot.landing->position)));
    return fmt::format("{} missed {}, passing {}. That is mostly because {}.", opening, enemy,
        offsetWords(report.miss->whole), plainlyWhyMissed(report));
}

TicketAnswer answerComplaint(const Complaint& complaint, const Execution& execution)
{
    const Match& match = execution.match();
    const UnitIndex player = match.findWholeName(complaint.player);
    const Tick tick = tickMeant(complaint, player, execution);
    if (complaint.question == TicketQuestion::Seen) {
        const Answer answer = answerFor(execution, player, tick);
        return {std::string(nameOf(answer.visibility)),
            answer.isSpot && answer.check ? match.clock().format(answer.check->tick) : "",
            answer.isSpot && answer.check ? match.units[answer.check->observer].label() : "", answer.text,
            replyTo(answer, execution), answer.check.value_or(Question{tick, kNoUnit, player})};
    }
    const UnitIndex other = complaint.other.empty() ? kNoUnit : match.findWholeName(complaint.other);
    if (complaint.question == TicketQuestion::Shot)
        return whereShot(tick, player, other, execution);
    return whyUnseen({tick, player, other != kNoUnit ? other : attackerNear(tick, player, execution)}, execution);
}

} // namespace sightline
