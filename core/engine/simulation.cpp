#include "core/engine/simulation.h"

namespace sightline {

void Simulation::expire(Tick tick, const MatchContext& context)
{
    const Tick firingWindow = context.clock().ticks(context.rules->firing.window);
    const Tick designationTime = context.clock().ticks(context.rules->camouflage.designationTime);
    for (UnitState& state : m_unitStates) {
        if (tick >= state.lastShot + firingWindow)
            state.shotsInString = 0;
        if (tick >= state.lastDesignation + designationTime)
            state.designatedBy = kNoUnit;
    }
    std::erase_if(m_smoke, [&](const LiveSmoke& live) { return tick >= live.until; });
}

void Simulation::apply(const InputEvent& inputEvent, const MatchContext& context)
{
    if (const auto* destroyed = inputEvent.as<Destroyed>()) {
        m_unitStates[destroyed->unit].presence = Presence::Destroyed;
    } else if (const auto* burning = inputEvent.as<Burning>()) {
        m_unitStates[burning->unit].burning = burning->on;
    } else if (const auto* designate = inputEvent.as<Designate>()) {
        m_unitStates[designate->target].designatedBy = designate->unit;
        m_unitStates[designate->target].lastDesignation = inputEvent.tick;
    } else if (const auto* smoke = inputEvent.as<Smoke>()) {
        m_smoke.push_back({*smoke, inputEvent.tick + context.clock().ticks(smoke->duration)});
    } else if (const auto* flick = inputEvent.as<LampSwitch>()) {
        std::erase(m_lampsOff, flick->lamp);
        if (!flick->on)
            m_lampsOff.push_back(flick->lamp);
    } else if (const auto* gap = inputEvent.as<Gap>()) {
        m_gapUntil = std::max(m_gapUntil, gap->until);
    }
}

void Simulation::move(UnitIndex unit, const Pose* pose, std::size_t window, const MatchContext& context)
{
    UnitState& state = m_unitStates[unit];
    auto& [prints, oldest] = m_trails[unit];
    state.placed = pose != nullptr;
    if (state.presence != Presence::Destroyed && (state.placed || state.presence != Presence::NotYet))
        state.presence = state.placed ? Presence::Active : Presence::Absent;
    if (!state.placed) {
        prints.clear();
        oldest = 0;
        state.movementPenalty = 0;
        return;
    }

    const MovementRules& rules = context.rules->movement;
    const UnitStats& stats = context.unitStats[unit];
    state.pose = *pose;
    state.speed = 0;
    const Footprint now{pose->position, pose->hull.yaw};
    if (!prints.empty() && prints[oldest] != now) {
        const double travel = distance(prints[oldest].position, now.position);
        const double sweep
            = std::abs(turnBetween(prints[oldest].yaw, now.yaw)) * kRadiansPerDegree * stats.body.halfLength;
        state.speed = std::max(travel, sweep) / context.clock().seconds(static_cast<Tick>(prints.size()));
    }
    state.still = below(state.speed, rules.stillSpeed);
    if (state.speed > 0 || state.movementPenalty > 0)
        state.movementPenalty = nextMovementPenalty(state.movementPenalty, state.speed, stats, rules, context.clock());

    if (prints.size() < window)
        return prints.push_back(now);
    prints[oldest] = now;
    oldest = oldest + 1 < window ? oldest + 1 : 0;
}

void Simulation::fire(const TickInputs& inputs, const MatchContext& context, TickState& moment)
{
    moment.guns = m_fireControl.advance(
        {*context.match, moment.surroundings(context), context.unitStats, m_unitStates, inputs.inputEvents});
    m_thrown = moment.guns.thrown;
    for (const UnitIndex unit : moment.guns.fired) {
        m_unitStates[unit].shotsInString += context.clock().ticks(context.rules->firing.window) > 0 ? 1 : 0;
        m_unitStates[unit].lastShot = inputs.tick;
        m_unitStates[unit].hasFired = true;
    }
}

void Simulation::wake(const MatchContext& context)
{
    const double radius = context.rules->world.wakeRadius;
    if (radius == 0)
        return;
    std::vector<Vec3> players;
    for (UnitIndex unit = 0; unit < m_unitStates.size(); ++unit) {
        if (!context.unitStats[unit].ai && m_unitStates[unit].canCheck())
            players.push_back(m_unitStates[unit].pose.position);
    }
    for (UnitIndex unit = 0; unit < m_unitStates.size(); ++unit) {
        UnitState& state = m_unitStates[unit];
        const auto isNear = [&](const Vec3& player) { return atMost(distance(player, state.pose.position), radius); };
        if (context.unitStats[unit].ai && state.canCheck() && std::ranges::none_of(players, isNear))
            state.presence = Presence::Asleep;
    }
}

void Simulation::advance(const TickInputs& inputs, const MatchContext& context, TickState& moment)
{
    m_unitStates.resize(context.unitCount());
    m_trails.resize(context.unitCount());
    m_presence.resize(context.unitCount(), Presence::NotYet);
    expire(inputs.tick, context);
    bool smokeDeployed = !m_thrown.empty();
    for (const Smoke& smoke : m_thrown)
        apply({inputs.tick, smoke}, context);
    for (const InputEvent& inputEvent : inputs.inputEvents) {
        apply(inputEvent, context);
        smokeDeployed = smokeDeployed || inputEvent.as<Smoke>() != nullptr;
    }
    if (smokeDeployed || !inputs.inputEvents.empty())
        expire(inputs.tick, context); // A window of no length closes on the tick that opens it.
    for (const UnitIndex unit : inputs.goneAbsent) {
        if (m_unitStates[unit].presence == Presence::NotYet)
            m_unitStates[unit].presence = Presence::Absent;
    }
    const auto window
        = static_cast<std::size_t>(std::max(1, context.clock().ticks(context.rules->movement.speedWindow)));
    for (UnitIndex unit = 0; unit < context.unitCount(); ++unit)
        move(unit, inputs.tick >= m_gapUntil && inputs.poses[unit] ? &*inputs.poses[unit] : nullptr, window, context);
    moment.tick = inputs.tick;
    moment.smoke.clear();
    for (const LiveSmoke& live : m_smoke)
        moment.smoke.push_back(live.smoke);
    fire(inputs, context, moment);
    wake(context);
    bool changed = false;
    for (UnitIndex unit = 0; unit < m_presence.size(); ++unit)
        changed |= std::exchange(m_presence[unit], m_unitStates[unit].presence) != m_unitStates[unit].presence;
    moment.presenceChanged = changed;
    moment.unitStates = m_unitStates;
    moment.lampsOff = m_lampsOff;
    if (context.usesRays())
        m_schedule.advance({inputs.tick, m_unitStates, smokeDeployed, inputs.claims, context.reach, changed},
            context.teams, context.rules->spotting, context.clock(), moment.checks);
}

} // namespace sightline
