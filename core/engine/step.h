#pragma once

#include "core/engine/simulation.h"
#include "core/systems/grid/watch.h"

namespace sightline {

/// Everything that the engine carries from one tick to the next. It is never stored in a file.
struct EngineState {
    Simulation simulation;
    Knowledge knowledge;
    GridWatch watch = {};
    Meters meters = {};

    friend bool operator==(const EngineState&, const EngineState&) = default;
};

/// What a tick's verdicts changed.
struct TickEvents {
    Knowledge::News news;
    Meters::News stealth;
};

struct TickResult : TickEvents {
    TickState moment; ///< With the verdicts of its checks.
};

/// The meaning of the engine: one tick. It is Simulation::advance, decideChecks and learn, in that order.
TickResult step(EngineState& state, const TickInputs& inputs, const MatchContext& context);

void decideChecks(TickState& moment, const MatchContext& context);
/// It leaves the state's course alone.
TickEvents learn(EngineState& state, const TickState& moment, const MatchContext& context);

} // namespace sightline
