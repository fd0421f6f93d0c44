#pragma once

#include "core/engine/course.h"
#include "core/grid/watch.h"

namespace sightline {

/// Everything that the engine carries from one tick to the next. It is never stored in a file.
struct State {
    Course course;
    Knowledge knowledge;
    GridWatch watch = {};
    Meters meters = {};

    friend bool operator==(const State&, const State&) = default;
};

struct TickResult {
    Moment moment; ///< With the verdicts of its checks.
    Knowledge::News news;
    Meters::News stealth;
};

/// The meaning of the engine: one tick. It is Course::advance, decideChecks and learn, in that order.
TickResult step(State& state, const TickInputs& inputs, const Stage& stage);

void decideChecks(Moment& moment, const Stage& stage);
/// It leaves the state's course alone.
TickResult learn(State& state, Moment moment, const Stage& stage);

} // namespace sightline
