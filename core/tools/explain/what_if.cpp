#include "core/tools/explain/what_if.h"
#include "core/tools/ground/floor.h"

namespace sightline {

Trial::Trial(const SightSystem& asked, const MatchContext& given, const TickState& tick, UnitIndex observerIndex,
    UnitIndex targetIndex, std::uint32_t pairsTurn)
    : system(&asked)
    , context(&given)
    , now(&tick)
    , rules(given.rules.get())
    , observer{observerIndex, *tick.stats(given, observerIndex).record, tick.unitStates[observerIndex]}
    , target{targetIndex, *tick.stats(given, targetIndex).record, tick.unitStates[targetIndex]}
    , smoke(tick.smoke)
    , variables(tick.variables)
    , turn(pairsTurn)
{
}

auto Trial::asPair(const auto& ask) const
{
    const Match& match = *context->match;
    const UnitStats looker(observer.unit, match.info, *rules);
    const UnitStats hider(target.unit, match.info, *rules);
    std::optional<TickState> changed;
    if (variables != now->variables)
        changed.emplace(*now).variables = variables;
    return ask(Pairing{*context, changed ? *changed : *now, observer.index, target.index, {looker, observer.state},
        {hider, target.state}, {match.map, *context->world, *rules, smoke, now->tick, without}, turn});
}

Outcome Trial::outcome() const
{
    return asPair([&](const Pairing& pair) { return system->judge(pair); });
}

Examination Trial::examine() const
{
    return asPair([&](const Pairing& pair) { return system->examineLook(pair); });
}

bool Trial::slide(Side& side, const Vec3& offset) const
{
    Vec3& position = side.state.pose.position;
    const auto moved = slidOver(*context->world, position, offset, now->tick);
    position = moved.value_or(position);
    return moved.has_value();
}

bool isBorderline(const Trial& trial)
{
    const Outcome outcome = trial.outcome();
    if (outcome == Outcome::Unknown)
        return false;
    Trial nudged = trial;
    for (Trial::Side* side : {&nudged.target, &nudged.observer}) {
        Vec3& position = side->state.pose.position;
        const Vec3 original = position;
        for (const Vec3& way :
            {Vec3{1, 0, 0}, Vec3{-1, 0, 0}, Vec3{0, 1, 0}, Vec3{0, -1, 0}, Vec3{0, 0, 1}, Vec3{0, 0, -1}}) {
            position = original + way * kBorderline;
            if ((nudged.outcome() == Outcome::Passed) != (outcome == Outcome::Passed))
                return true;
        }
        position = original;
    }
    return false;
}

std::vector<TickRange> missedChances(
    const Execution& execution, UnitIndex observer, UnitIndex target, const Progress& progress)
{

    const Tick end = execution.match().end;
    std::vector<TickRange> ranges;
    if (!execution.sightOf(execution.context().declaredStats(observer)).traits().scheduled)
        return ranges;
    execution.sweep(0, end, [&](const TickState& moment) {
        report(progress, static_cast<double>(moment.tick) / (end + 1));
        const auto latest = execution.timeline().standing(observer, target, moment.tick);
        if (!moment.unitStates[observer].canCheck() || !moment.unitStates[target].canBeChecked()
            || moment.teams->allied(observer, target)
            || (latest && (latest->tick == moment.tick || latest->value == Outcome::Passed))
            || execution.verdictOn(Pairing::of(execution.context(), moment, observer, target,
                   execution.timeline().turnAt(observer, target, moment.tick)))
                != Outcome::Passed)
            return;
        if (ranges.empty() || ranges.back().last + 1 != moment.tick)
            ranges.push_back({moment.tick});
        ranges.back().last = moment.tick;
    });
    return ranges;
}

} // namespace sightline
