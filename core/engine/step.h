#pragma once

#include "core/engine/simulation.h"
#include "core/systems/system.h"

namespace sightline {

/// Everything that the engine carries from one tick to the next. It is never stored in a file.
struct EngineState {
    Simulation simulation;
    std::vector<std::any> schedules = {}; ///< One for each system.
    std::vector<std::any> systems = {};
    Knowledge knowledge = {};
    Meters meters = {};
};

struct TickResult {
    TickState now;
    TickVerdicts verdicts;
    TickEvents events;
};

/// The meaning of the engine: one tick. It is Simulation::advance and then the three below, in order.
TickResult step(EngineState& state, const TickInputs& inputs, const MatchContext& context, const Systems& systems);

/// Overwrites `verdicts` with what falls due.
void scheduleTick(std::vector<std::any>& schedules, const TickState& now, const MatchContext& context,
    const Systems& systems, TickVerdicts& verdicts);
void prepareTick(const TickState& now, const MatchContext& context, const Systems& systems, TickVerdicts& verdicts);

/// It leaves the state's simulation and schedules alone.
TickEvents finishTick(EngineState& state, const TickState& now, const MatchContext& context, const Systems& systems,
    TickVerdicts& verdicts);

/// The end of finishTick: teams and guards take in the verdicts.
TickEvents learn(EngineState& state, const TickState& now, const MatchContext& context, const Systems& systems,
    const TickVerdicts& verdicts);

} // namespace sightline
