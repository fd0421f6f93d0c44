#include "core/engine/step.h"

namespace sightline {

static Meters::Moment stealthMoment(const Moment& moment, const Stage& stage)
{
    return {moment.surroundings(stage), stage.profiles, moment.conditions, stage.teams, stage.clock()};
}

void decideChecks(Moment& moment, const Stage& stage)
{
    for (DueCheck& due : moment.checks)
        due.verdict = verdictOf(moment.check(stage, due));
    moment.gains = Meters::gainsAt(stealthMoment(moment, stage), moment.illumination(stage));
}

TickResult learn(State& state, Moment moment, const Stage& stage)
{
    std::span<const Sensed> sensed;
    if (stage.grid)
        sensed = state.watch.advance(
            {*stage.grid, moment.surroundings(stage), stage.profiles, moment.conditions, stage.teams, stage.clock()});
    Knowledge::News news
        = state.knowledge.advance({moment.tick, stage.profiles, moment.conditions, moment.checks, sensed}, stage.teams,
            *stage.rules, stage.clock());
    Meters::News stealth = state.meters.advance(stealthMoment(moment, stage), moment.gains, moment.gunNews.fired);
    return {std::move(moment), std::move(news), std::move(stealth)};
}

TickResult step(State& state, const TickInputs& inputs, const Stage& stage)
{
    Moment moment = state.course.advance(inputs, stage);
    decideChecks(moment, stage);
    return learn(state, std::move(moment), stage);
}

} // namespace sightline
