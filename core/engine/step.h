#pragma once

#include "core/engine/simulation.h"
#include "core/systems/grid/watch.h"

namespace sightline {

/// Everything that the engine carries from one tick to the next. It is never stored in a file.
struct State {
    Course course;
    Knowledge knowledge;
    GridWatch watch = {};
    Meters meters = {};

    friend bool operator==(const State&, const State&) = default;
};

/// What a tick's verdicts changed.
struct Learned {
    Knowledge::News news;
    Meters::News stealth;
};

struct TickResult : Learned {
    Moment moment; ///< With the verdicts of its checks.
};

/// The meaning of the engine: one tick. It is Course::advance, decideChecks and learn, in that order.
TickResult step(State& state, const TickInputs& inputs, const Stage& stage);

void decideChecks(Moment& moment, const Stage& stage);
/// It leaves the state's course alone.
Learned learn(State& state, const Moment& moment, const Stage& stage);

} // namespace sightline
