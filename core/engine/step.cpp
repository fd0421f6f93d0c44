#include "core/engine/step.h"

namespace sightline {

void scheduleTick(std::vector<std::any>& schedules, const TickState& now, const MatchContext& context,
    const Systems& systems, TickVerdicts& verdicts)
{
    verdicts.clear();
    schedules.resize(systems.size());
    for (std::size_t index = 0; index < systems.size(); ++index)
        systems[index]->schedule(schedules[index], now, context, verdicts);
}

void prepareTick(const TickState& now, const MatchContext& context, const Systems& systems, TickVerdicts& verdicts)
{
    for (const auto& system : systems)
        system->prepare(now, context, verdicts);
}

TickEvents finishTick(EngineState& state, const TickState& now, const MatchContext& context, const Systems& systems,
    TickVerdicts& verdicts)
{
    state.systems.resize(systems.size());
    for (std::size_t index = 0; index < systems.size(); ++index)
        systems[index]->advance(state.systems[index], now, context, verdicts);
    return learn(state, now, context, systems, verdicts);
}

TickEvents learn(EngineState& state, const TickState& now, const MatchContext& context, const Systems& systems,
    const TickVerdicts& verdicts)
{
    TickEvents events;
    events.suspicion = state.meters.advance(now, verdicts.gains, context);
    events.sight
        = state.knowledge.advance(now, verdicts, events.suspicion.verdicts, systems.front()->traits().lingers, context);
    return events;
}

TickResult step(EngineState& state, const TickInputs& inputs, const MatchContext& context, const Systems& systems)
{
    TickResult result;
    state.simulation.advance(inputs, context, result.now);
    scheduleTick(state.schedules, result.now, context, systems, result.verdicts);
    prepareTick(result.now, context, systems, result.verdicts);
    result.events = finishTick(state, result.now, context, systems, result.verdicts);
    return result;
}

} // namespace sightline
