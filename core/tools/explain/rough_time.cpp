#include "core/tools/explain/rough_time.h"

#include "core/tools/explain/explain.h"
#include "core/tools/explain/story.h"
#include "core/world/words/phrases.h"

namespace sightline {
namespace {

constexpr double kSameMoment = 2;
constexpr double kFurthestMeant = 60;

struct NearSpot {
    enum class Kind { Ours, Servers, Doubted };

    Question check;
    Kind kind = Kind::Ours;
    Tick tick = 0; ///< That of the check, but for a warning, whose check may lie anywhere within its slack.
};

/// Where the unit's state is unknown at the time asked, one more unknown stretch would say nothing new.
std::optional<NearSpot> nearestSpot(const Execution& execution, const Exposure& then)
{
    std::optional<NearSpot> nearest;
    const auto offer = [&](const Question& check, NearSpot::Kind kind, Tick tick) {
        const Tick best
            = nearest ? std::abs(nearest->tick - then.tick) : execution.match().clock().ticks(kFurthestMeant) + 1;
        if (check.observer != kNoUnit && std::abs(tick - then.tick) < best)
            nearest = {check, kind, tick};
    };
    for (const Beat& beat : storyOf(execution, then.target)) {
        if (beat.kind <= BeatKind::ServerSpotted)
            offer(beat.deciding, beat.kind == BeatKind::Spotted ? NearSpot::Kind::Ours : NearSpot::Kind::Servers,
                beat.suspects ? beat.tick : beat.deciding.tick);
    }
    for (const Event& event : execution.timeline().events()) {
        if (then.known && event.kind == EventKind::Unknown && event.unit == then.target
            && isUnseen(execution.timeline().visibilityAt(event.team, event.unit, event.tick - 1)))
            offer({event.tick, event.other, event.unit}, NearSpot::Kind::Doubted, event.tick);
    }
    return nearest;
}

std::string spotWords(const NearSpot& spot, Tick asked, const Execution& execution)
{
    const Clock& clock = execution.match().clock();
    const Explanation explanation = explain(execution, spot.check);
    const std::string when = fmt::format("{}, {} {} the time asked", clock.format(spot.tick),
        secondsText(clock.seconds(std::abs(spot.tick - asked))), spot.tick < asked ? "before" : "after");
    const char* opening = spot.kind == NearSpot::Kind::Ours ? "The nearest spot is at"
        : spot.kind == NearSpot::Kind::Servers              ? "The nearest spot, by the server's word, is at"
                                                            : "There may have been a spot at";
    return fmt::format("{} {}. {}{}", opening, when, explanation.headline.sentence,
        spot.check.tick == spot.tick ? "" : fmt::format(" That is at {}.", clock.format(spot.check.tick)));
}

} // namespace

Answer answerFor(const Execution& execution, UnitIndex target, Tick tick)
{
    const std::vector<Exposure> exposures = exposuresOf(execution, target, tick);
    if (exposures.empty())
        refuse("{} has no enemies in this match", execution.context().label(target));
    const Exposure& then = exposures.front();
    Answer answer{tick, then.known ? then.visibility : Visibility::Unknown, {}, isShown(then.visibility), then.summary};
    if (then.deciding)
        answer.check = then.deciding->question;
    if (answer.isSpot)
        return answer;

    const Clock& clock = execution.match().clock();
    const std::optional<NearSpot> spot = nearestSpot(execution, then);
    if (spot && std::abs(spot->tick - tick) <= clock.ticks(kSameMoment)) {
        const TeamIndex team = execution.teamsAt(spot->check.tick).ofUnit[spot->check.observer];
        return {spot->check.tick, execution.timeline().visibilityAt(team, target, spot->check.tick), spot->check,
            spot->kind != NearSpot::Kind::Doubted,
            fmt::format("{} That is at {}, {}.", explain(execution, spot->check).headline.sentence,
                clock.format(spot->check.tick),
                spot->check.tick == tick             ? "the time asked"
                    : spot->check.tick == spot->tick ? "the nearest to the time asked"
                                                     : "close to the server's spot at " + clock.format(spot->tick))};
    }
    const UnitIndex guard = wariestGuard(execution, execution.momentAt(tick), target);
    const bool suspected = guard != kNoUnit && execution.timeline().meterAt(guard, target, tick) != Meter{};
    if (suspected && then.known) {
        answer.check = {tick, guard, target};
        answer.text = explain(execution, *answer.check).headline.sentence;
    }
    if (!spot)
        return answer;
    if (suspected || (!then.known && spot->kind != NearSpot::Kind::Servers))
        answer.text += " " + spotWords(*spot, tick, execution);
    else
        answer = {tick, answer.visibility, spot->check, spot->kind != NearSpot::Kind::Doubted,
            fmt::format("{} At {} itself: {}", spotWords(*spot, tick, execution), clock.format(tick), answer.text)};
    return answer;
}

} // namespace sightline
