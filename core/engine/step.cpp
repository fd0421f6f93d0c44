#include "core/engine/step.h"

namespace sightline {

static Meters::Moment stealthMoment(const Moment& moment, const Stage& stage)
{
    return {moment.surroundings(stage), stage.profiles, moment.conditions, stage.teams, stage.clock()};
}

void decideChecks(Moment& moment, const Stage& stage)
{
    for (DueCheck& due : moment.checks)
        due.verdict = verdictOf(moment.check(stage, due), due.distance);
    if (stage.hasMinds)
        moment.gains = Meters::gainsAt(stealthMoment(moment, stage), moment.illumination(stage));
}

Learned learn(State& state, const Moment& moment, const Stage& stage)
{
    std::span<const Sensed> sensed;
    if (stage.grid)
        sensed = state.watch.advance(
            {*stage.grid, moment.surroundings(stage), stage.profiles, moment.conditions, stage.teams, stage.clock()});
    return {state.knowledge.advance(
                {moment.tick, stage.profiles, moment.conditions, moment.checks, sensed, moment.presenceChanged},
                stage.teams, *stage.rules, stage.clock()),
        stage.hasMinds ? state.meters.advance(stealthMoment(moment, stage), moment.gains, moment.gunNews.fired)
                       : Meters::News{}};
}

TickResult step(State& state, const TickInputs& inputs, const Stage& stage)
{
    Moment moment;
    state.course.advance(inputs, stage, moment);
    decideChecks(moment, stage);
    return {learn(state, moment, stage), std::move(moment)};
}

} // namespace sightline
