#include "core/engine/simulation.h"

namespace sightline {

/// Only in what verdicts read: the unit still moves and shoots as it was recorded.
static void markUnsure(TickState& now, const DoubtIndex& doubts)
{
    for (const auto& [doubt, touch] : doubts.onWholeUnits()) {
        for (UnitIndex unit = 0; touch->overlaps(now.tick, now.tick) && unit < now.unitStates.size(); ++unit) {
            if (touch->isFor(unit))
                now.unitStates[unit].presence = Presence::Unsure;
        }
    }
}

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
    const UnitStats& stats = context.statsOf(state);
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

void Simulation::applyGuns(const GunTick& guns, Tick tick, const MatchContext& context)
{
    m_thrown = guns.thrown;
    for (const auto& [unit, turret, gun] : guns.turrets) {
        m_unitStates[unit].pose.turret = turret;
        m_unitStates[unit].pose.gun = gun;
    }
    for (const auto& [unit, turret] : context.restingTurrets())
        m_unitStates[unit].pose.turret = m_unitStates[unit].pose.turret.value_or(turret);
    for (const UnitIndex unit : guns.fired) {
        m_unitStates[unit].shotsInString += context.clock().ticks(context.rules->firing.window) > 0 ? 1 : 0;
        m_unitStates[unit].lastShot = tick;
        m_unitStates[unit].hasFired = true;
    }
}

void Simulation::wake(const MatchContext& context)
{
    const double radius = context.rules->world.wakeRadius;
    if (radius == 0)
        return;
    std::vector<Vec3> players;
    for (const UnitState& state : m_unitStates) {
        if (!context.statsOf(state).ai && state.canCheck())
            players.push_back(state.pose.position);
    }
    for (UnitState& state : m_unitStates) {
        const auto isNear = [&](const Vec3& player) { return atMost(distance(player, state.pose.position), radius); };
        if (context.statsOf(state).ai && state.canCheck() && std::ranges::none_of(players, isNear))
            state.presence = Presence::Asleep;
    }
}

void Simulation::advance(
    const TickInputs& inputs, const MatchContext& context, TickState& now, const GunTrack* keptGuns)
{
    if (m_unitStates.size() < context.unitCount() || !m_teams) {
        for (auto unit = static_cast<UnitIndex>(m_unitStates.size()); unit < context.unitCount(); ++unit)
            m_unitStates.emplace_back().stats = unit;
        m_trails.resize(context.unitCount());
        m_presence.resize(context.unitCount(), Presence::NotYet);
        m_teams = context.declaredTeams();
    }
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
    now.tick = inputs.tick;
    if (now.teams != m_teams)
        now.teams = m_teams;
    now.claims = inputs.claims;
    now.lampsOff = m_lampsOff;
    now.smokeDeployed = smokeDeployed;
    now.smoke.clear();
    for (const LiveSmoke& live : m_smoke)
        now.smoke.push_back(live.smoke);

    if (keptGuns != nullptr)
        keptGuns->read(now.tick, now.guns);
    else
        now.guns
            = m_fireControl.advance({context, now.surroundings(context), *m_teams, m_unitStates, inputs.inputEvents});
    applyGuns(now.guns, now.tick, context);
    wake(context);

    now.unitStates = m_unitStates;
    markUnsure(now, context.doubts());
    now.presenceChanged = now.tick == 0;
    for (UnitIndex unit = 0; unit < m_presence.size(); ++unit)
        now.presenceChanged
            |= std::exchange(m_presence[unit], now.unitStates[unit].presence) != now.unitStates[unit].presence;
}

} // namespace sightline
