#include "core/engine/step.h"

namespace sightline {

static Meters::TickState stealthMoment(const TickState& moment, const MatchContext& context)
{
    return {moment.surroundings(context), context.unitStats, moment.unitStates, context.teams, context.clock()};
}

void decideChecks(TickState& moment, const MatchContext& context)
{
    for (DueCheck& due : moment.checks)
        due.verdict = verdictOf(moment.check(context, due), due.distance);
    if (context.hasMinds)
        moment.gains = Meters::gainsAt(stealthMoment(moment, context), moment.illumination(context));
}

TickEvents learn(EngineState& state, const TickState& moment, const MatchContext& context)
{
    std::span<const Sensed> sensed;
    if (context.grid)
        sensed = state.watch.advance({*context.grid, moment.surroundings(context), context.unitStats, moment.unitStates,
            context.teams, context.clock()});
    return {state.knowledge.advance(
                {moment.tick, context.unitStats, moment.unitStates, moment.checks, sensed, moment.presenceChanged},
                context.teams, *context.rules, context.clock()),
        context.hasMinds ? state.meters.advance(stealthMoment(moment, context), moment.gains, moment.guns.fired)
                         : Meters::News{}};
}

TickResult step(EngineState& state, const TickInputs& inputs, const MatchContext& context)
{
    TickState moment;
    state.simulation.advance(inputs, context, moment);
    decideChecks(moment, context);
    return {learn(state, moment, context), std::move(moment)};
}

} // namespace sightline
