#include "core/engine/step.h"

namespace sightline {

void decideChecks(Moment& moment, const Stage& stage)
{
    for (DueCheck& due : moment.checks)
        due.outcome = decide(moment.check(stage, due), &due.rays);
}

Knowledge::News learn(Knowledge& knowledge, const Moment& moment, const Stage& stage)
{
    return knowledge.advance(
        {moment.tick, stage.profiles, moment.conditions, moment.checks}, stage.teams, *stage.rules, stage.clock());
}

TickResult step(State& state, const TickInputs& inputs, const Stage& stage)
{
    TickResult result{state.course.advance(inputs, stage), {}};
    decideChecks(result.moment, stage);
    result.news = learn(state.knowledge, result.moment, stage);
    return result;
}

} // namespace sightline
