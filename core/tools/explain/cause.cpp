#include "core/tools/explain/cause.h"

#include "core/systems/evaluation.h"
#include "core/systems/modifiers.h"
#include "core/tools/explain/explain.h"
#include "core/tools/explain/what_if.h"
#include "core/world/words/phrases.h"

namespace sightline {
namespace {

/// The ticks of the last failing check and of the one after it. With no checks, those round the start of the spot.
std::optional<std::pair<Tick, Tick>> turningPoint(const Explanation& explanation, const Execution& execution)
{
    const auto [tick, observer, target] = explanation.question;
    const std::vector<Timed<Outcome>> checks = execution.timeline().allChecks(observer, target, 0, tick);
    Tick passed = tick;
    for (auto check = checks.rbegin(); check != checks.rend(); ++check) {
        if (check->value != Outcome::Passed && check->tick < passed)
            return std::pair(check->tick, passed);
        passed = check->tick;
    }
    const auto* since
        = latestOf(execution.timeline().visibility(explanation.snapshot.teams->ofUnit[observer], target), tick);
    if (!checks.empty() || since == nullptr || since->value != Visibility::Spotted || since->tick == 0)
        return std::nullopt;
    return std::pair(since->tick - 1, since->tick);
}

/// A studio's name for something, as a player might say it.
std::string spoken(std::string name)
{
    std::ranges::replace_if(name, [](char letter) { return letter == '_' || letter == '-'; }, ' ');
    return name;
}

class CauseFinder {
public:
    CauseFinder(const Explanation& before, const Explanation& after, const MatchContext& context)
        : m_before(before)
        , m_after(after)
        , m_context(context)
        , m_trial(after, context)
        , m_earlier(before, context)
        , m_observer(context.label(after.question.observer))
        , m_target(context.label(after.question.target))
        , m_tick(after.question.tick)
        , m_at(context.clock().format(m_tick))
    {
    }

    SpotCause find() const
    {
        if (m_trial.system->traits().remembers)
            return {CauseKind::Other, "meter", m_tick, {}, "It had noticed you for long enough to be sure."};
        if (!m_after.sense.empty())
            return {CauseKind::Sense, m_after.sense, m_tick, {},
                fmt::format("It noticed you through its {}.", spoken(m_after.sense))};
        for (const auto find : {&CauseFinder::byModifier, &CauseFinder::byConduct, &CauseFinder::bySurroundings}) {
            if (auto cause = (this->*find)())
                return *cause;
        }
        return byPlaces();
    }

private:
    /// The check with that change, if it then fails.
    std::optional<Examination> failingWith(const std::function<void(Trial&)>& change) const
    {
        Trial trial = m_trial;
        change(trial);
        return rankOf(trial.outcome()) == 0 ? std::optional(trial.examine()) : std::nullopt;
    }

    std::optional<SpotCause> byModifier() const
    {
        const auto pairOf = [&](const Explanation& one) {
            return Pairing::of(m_context, one.snapshot, one.question.observer, one.question.target, one.turn);
        };
        const Pairing then = pairOf(m_before);
        const Pairing now = pairOf(m_after);
        const Modification earlier = modificationsOf(then).sure;
        if (earlier == modificationsOf(now).sure
            || (!earlier.hides && m_trial.system->wouldSee(earlier.of(now)) == Outcome::Passed))
            return std::nullopt;
        Evaluation was(then);
        Evaluation is(now);
        const std::vector<CompiledModifier>& all = m_context.program().modifiers;
        const auto differs = [&](const Expression& formula) { return was(formula.root) != is(formula.root); };
        auto changed = std::ranges::find_if(all, [&](const CompiledModifier& one) { return differs(one.when); });
        if (changed == all.end())
            changed = std::ranges::find_if(all, [&](const CompiledModifier& one) {
                return is(one.when.root) == 1
                    && (differs(one.camouflage) || differs(one.viewRangeFactor) || differs(one.hides));
            });
        if (changed == all.end())
            return std::nullopt;
        const char* what = !differs(changed->when) ? "changed" : is(changed->when.root) == 1 ? "began" : "ended";
        return SpotCause{CauseKind::Modifier, changed->name, m_tick,
            fmt::format("The modifier {} {} at {}.", changed->name, what, m_at),
            fmt::format("The effect of {} {}, and that gave you away.", spoken(changed->name), what)};
    }

    std::optional<SpotCause> byConduct() const
    {
        const UnitState& was = m_earlier.target.state;
        const UnitState& is = m_trial.target.state;
        const auto deed = [&](CauseKind kind, const char* name, Tick tick, const char* did, const char* youDid,
                              const auto& undo) -> std::optional<SpotCause> {
            const auto without = failingWith([&](Trial& trial) { undo(trial.target.state); });
            if (!without)
                return std::nullopt;
            const auto [from, to] = std::pair(without->figure("total"), m_after.examination->figure("total"));
            const std::string cost = from && to && *from - *to > 0.005
                ? fmt::format(" camouflage from {:.0f} % to {:.0f} %", 100 * *from, 100 * *to)
                : "";
            return SpotCause{kind, name, tick,
                fmt::format("{} {} at {}, which {}.", m_target, did, m_context.clock().format(tick),
                    cost.empty() ? "gave it away" : "cut its" + cost),
                fmt::format("You {}, which {}.", youDid, cost.empty() ? "gave you away" : "cut your" + cost)};
        };
        std::optional<SpotCause> cause;
        if (is.hasFired && is.lastShot > m_before.question.tick)
            cause = deed(CauseKind::Fired, "", is.lastShot, "fired", "fired", [&](UnitState& state) {
                std::tie(state.shotsInString, state.hasFired, state.lastShot)
                    = std::tie(was.shotsInString, was.hasFired, was.lastShot);
            });
        if (!cause && is.burning && !was.burning)
            cause = deed(CauseKind::Other, "burning", m_tick, "was on fire", "were on fire",
                [](UnitState& state) { state.burning = false; });
        if (!cause && is.designatedBy != was.designatedBy)
            cause = deed(CauseKind::Other, "designated", is.lastDesignation, "was designated",
                "were marked by an enemy", [&](UnitState& state) { state.designatedBy = was.designatedBy; });
        if (!cause && (is.movementPenalty > was.movementPenalty || (was.still && !is.still)))
            cause = deed(CauseKind::Moved, "", m_tick, "was moving", "were moving", [&](UnitState& state) {
                state.still = was.still;
                state.movementPenalty = was.movementPenalty;
            });
        return cause;
    }

    std::optional<SpotCause> bySurroundings() const
    {
        if (m_earlier.smoke != m_trial.smoke && failingWith([&](Trial& trial) { trial.smoke = m_earlier.smoke; }))
            return SpotCause{CauseKind::SmokeCleared, "", m_tick, fmt::format("The smoke had cleared by {}.", m_at),
                "The smoke that hid you had cleared."};
        if (!m_earlier.observer.state.still && failingWith([](Trial& trial) { trial.observer.state.still = false; }))
            return SpotCause{CauseKind::Other, "stopped", m_tick,
                fmt::format("{} had stopped by {}, and so saw further.", m_observer, m_at),
                "It had stopped, which let it see further."};
        // The same places, on the map as it stood then.
        TickState earlierMap = m_after.snapshot;
        earlierMap.tick = m_before.question.tick;
        const auto then = failingWith([&](Trial& trial) { trial.now = &earlierMap; });
        for (const std::string& id : then ? then->objects : std::vector<std::string>{}) {
            const auto concerns = [&](const InputEvent& event) {
                return (event.as<Remove>() != nullptr && event.as<Remove>()->object == id)
                    || (event.as<Move>() != nullptr && event.as<Move>()->object == id);
            };
            if (std::ranges::any_of(m_context.match->inputEvents, concerns))
                return SpotCause{CauseKind::CoverGone, id, m_tick,
                    fmt::format("By {}, {} no longer stood between them.", m_at, id),
                    "The cover that hid you had been destroyed or moved."};
        }
        return std::nullopt;
    }

    /// What hid the target before along the ray that now sees it: an object's id, or the ground or smoke.
    std::optional<std::string> coverOnDecidingRay() const
    {
        if (m_after.rays.list.empty())
            return std::nullopt;
        const ExplainedRay& now = m_after.rays.list[m_after.rays.deciding];
        const auto then = std::ranges::find_if(m_before.rays.list,
            [&](const ExplainedRay& ray) { return ray.spotter == now.spotter && ray.point == now.point; });
        if (then == m_before.rays.list.end())
            return std::nullopt;
        const Map& map = m_context.match->map;
        if (const auto blocker = then->line.nearestBlocker())
            return obstacleId(*blocker, map);
        const Cover* most = nullptr;
        for (const Cover& cover : then->line.foliage) {
            const auto isStillThere
                = [&](const Cover& other) { return other.counted() && other.crossing.index == cover.crossing.index; };
            if (cover.counted() && std::ranges::none_of(now.line.foliage, isStillThere)
                && cover.value > (most != nullptr ? most->value : 0))
                most = &cover;
        }
        return most != nullptr ? std::optional(map.foliage[most->crossing.index].id) : std::nullopt;
    }

    std::string earlierCover() const
    {
        if (auto cover = coverOnDecidingRay())
            return *cover;
        const SightLine* line = m_before.decidingLine();
        if (line != nullptr && line->clearance() == Clearance::Blocked)
            return obstacleId(line->blocker ? *line->blocker : *line->smoke, m_context.match->map);
        const std::vector<std::string>& later = m_after.examination->objects;
        const std::vector<std::string>& objects = m_before.examination->objects;
        const auto left
            = std::ranges::find_if(objects, [&](const std::string& id) { return std::ranges::count(later, id) == 0; });
        return left != objects.end() ? *left : objects.empty() ? "" : objects.front();
    }

    SpotCause byPlaces() const
    {
        const auto movedBy = [&](Trial::Side Trial::* side) {
            return distance((m_trial.*side).state.pose.position, (m_earlier.*side).state.pose.position);
        };
        const bool byTarget = movedBy(&Trial::target) >= movedBy(&Trial::observer);
        const std::string& mover = byTarget ? m_target : m_observer;
        const double now = m_after.examination->distance;
        const auto approach = [&](CauseKind kind, std::string_view more) {
            return SpotCause{kind, "", m_tick, fmt::format("{} came within {} at {}.", mover, metres(now), m_at),
                fmt::format("{} came within {}, {}.", byTarget ? "You" : "It", metres(now), more)};
        };
        if (m_after.reason == nameOf(Reason::Proximity))
            return approach(CauseKind::Proximity, "and so close, no cover can hide you");
        const auto limit = m_before.examination->figure("spottingDistance");
        const bool wasTooFar = m_before.reason == nameOf(Reason::TooFar);
        const bool lostCover = m_after.examination->figure("environment") < m_before.examination->figure("environment");
        if (wasTooFar && now < m_before.examination->distance && (!limit || atMost(now, *limit) || !lostCover))
            return approach(CauseKind::CameCloser, "which was near enough for it to make you out");
        if (wasTooFar ? !lostCover : m_before.reason == nameOf(Reason::Undetected))
            return {CauseKind::Other, "", m_tick, {}, {}};

        const std::string cover = earlierCover();
        const bool drove = movedBy(&Trial::target) + movedBy(&Trial::observer) > 0.01;
        const bool byObserver = drove ? !byTarget : m_trial.target.state.pose == m_earlier.target.state.pose;
        if (!drove && byObserver && m_trial.observer.state.pose == m_earlier.observer.state.pose)
            return {CauseKind::Exposed, cover, m_tick,
                fmt::format("By {}, {} no longer hid {}.", m_at, cover.empty() ? "its cover" : cover, m_target),
                "Your cover no longer hid you."};
        const char* verb = drove ? "moved" : "turned";
        return {CauseKind::Exposed, cover, m_tick,
            fmt::format("{} {} at {}, and {} no longer hid {}.", byObserver ? m_observer : m_target, verb, m_at,
                cover.empty() ? "cover" : cover, byObserver ? m_target : "all of it"),
            byObserver ? fmt::format("It had {} so that it could see past your cover.", verb)
                       : fmt::format("You had {}, and a part of you showed past your cover.", verb)};
    }

    const Explanation& m_before;
    const Explanation& m_after;
    const MatchContext& m_context;
    Trial m_trial;
    Trial m_earlier;
    const std::string& m_observer;
    const std::string& m_target;
    Tick m_tick;
    std::string m_at;
};

} // namespace

std::optional<SpotCause> causeOf(const Explanation& explanation, const Execution& execution)
{
    const auto [tick, observer, target] = explanation.question;
    const auto ticks = explanation.spotted.value_or(false) ? turningPoint(explanation, execution) : std::nullopt;
    if (!ticks || execution.teamsAt(ticks->first).allied(observer, target)
        || execution.teamsAt(ticks->second).allied(observer, target))
        return std::nullopt;
    const Explanation before = explainWithoutCause(execution, {ticks->first, observer, target});
    const auto own = ticks->second == tick
        ? std::nullopt
        : std::optional(explainWithoutCause(execution, {ticks->second, observer, target}));
    const Explanation& after = own ? *own : explanation;
    if (!before.examination || rankOf(before.examination->outcome) > 0 || !before.spotted.has_value()
        || !after.spotted.value_or(false))
        return std::nullopt;
    return CauseFinder(before, after, execution.context()).find();
}

} // namespace sightline
