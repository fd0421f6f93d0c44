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
        if (state.presence == Presence::Asleep)
            state.presence = Presence::Active; // Sleep is settled anew at the end of each tick.
    }
}

void Simulation::showSmoke(TickState& now)
{
    now.newClouds = 0;
    if (now.tick >= m_smokeChangesAt) {
        std::erase_if(m_smoke, [&](const LiveSmoke& live) { return now.tick >= live.until; });
        std::vector<Smoke> list;
        list.reserve(m_smoke.size());
        m_smokeChangesAt = kNever;
        for (const LiveSmoke& live : m_smoke) {
            list.push_back(live.smoke);
            m_smokeChangesAt = std::min(m_smokeChangesAt, live.until);
            now.newClouds += live.from == now.tick ? 1 : 0;
        }
        m_clouds = Clouds(std::move(list));
    }
    now.smoke = m_clouds;
}

void Simulation::addNewUnits(const MatchContext& context)
{
    for (auto unit = static_cast<UnitIndex>(m_unitStates.size()); unit < context.unitCount(); ++unit)
        m_unitStates.emplace_back().stats = unit;
    m_trails.resize(context.unitCount());
    m_unrest.resize(context.unitCount(), Unrest::Slowing);
    m_presence.resize(context.unitCount(), Presence::NotYet);
    m_teams = context.declaredTeams();
    m_variables = context.changes().grownTo(m_variables.get(), context.unitCount());
}

/// Says whether any unit's figures or team may have changed, or what teams share.
bool Simulation::applyChanges(Tick tick, const MatchContext& context)
{
    bool changed = false;
    std::shared_ptr<TickVariables> variables;
    for (const StateChange& change : context.changes().on(tick)) {
        changed = changed || change.stats || change.teams;
        if (change.stats)
            m_unitStates[change.unit].stats = *change.stats;
        if (change.teams)
            m_teams = change.teams;
        if (change.ambientLight)
            m_ambientLight = change.ambientLight;
        if (!variables && !change.values.empty())
            m_variables = variables = std::make_shared<TickVariables>(*m_variables);
        for (const auto& [index, value] : change.values)
            variables->at(change.unit, index) = value;
    }
    return changed;
}

void Simulation::revive(std::span<const UnitIndex> placedAnew, std::vector<UnitIndex>& spawned)
{
    spawned.clear();
    for (const UnitIndex unit : placedAnew) {
        m_trails[unit] = {};
        if (std::erase(m_spawning, unit) == 0)
            continue;
        const StatsIndex stats = std::exchange(m_unitStates[unit], {}).stats;
        m_unitStates[unit].stats = stats;
        m_unitStates[unit].presence = Presence::Absent;
        spawned.push_back(unit);
    }
}

void Simulation::apply(const InputEvent& inputEvent, const MatchContext& context)
{
    if (const auto* destroyed = inputEvent.as<Destroyed>()) {
        if (UnitState& state = m_unitStates[destroyed->unit];
            std::exchange(state.presence, Presence::Destroyed) != Presence::Destroyed)
            state.destroyedAt = inputEvent.tick;
        std::erase(m_spawning, destroyed->unit);
    } else if (const auto* spawn = inputEvent.as<Spawn>()) {
        if (m_unitStates[spawn->unit].presence == Presence::Destroyed)
            m_spawning.push_back(spawn->unit);
    } else if (const auto* burning = inputEvent.as<Burning>()) {
        m_unitStates[burning->unit].burning = burning->on;
    } else if (const auto* designate = inputEvent.as<Designate>()) {
        m_unitStates[designate->target].designatedBy = designate->unit;
        m_unitStates[designate->target].lastDesignation = inputEvent.tick;
    } else if (const auto* smoke = inputEvent.as<Smoke>()) {
        m_smoke.push_back({*smoke, inputEvent.tick, inputEvent.tick + context.clock().ticks(smoke->duration)});
        m_smokeChangesAt = inputEvent.tick;
    } else if (const auto* flick = inputEvent.as<LampSwitch>()) {
        std::erase(m_lampsOff, flick->lamp);
        if (!flick->on)
            m_lampsOff.push_back(flick->lamp);
    } else if (const auto* gap = inputEvent.as<Gap>()) {
        m_gapUntil = std::max(m_gapUntil, gap->until);
    }
}

void Simulation::moveUnits(const TickInputs& inputs, const MatchContext& context, std::vector<UnitIndex>& moved)
{
    const auto window
        = static_cast<std::size_t>(std::max(1, context.clock().ticks(context.rules->movement.speedWindow)));
    if (!inputs.moved || inputs.tick <= m_gapUntil)
        std::ranges::fill(m_unrest, Unrest::Slowing);
    for (const UnitIndex unit : inputs.moved.value_or(std::span<const UnitIndex>{}))
        m_unrest[unit] = Unrest::Slowing;
    moved.clear();
    for (UnitIndex unit = 0; unit < m_unrest.size(); ++unit) {
        if (m_unrest[unit] == Unrest::None)
            continue;
        const std::optional<Pose>& pose = inputs.poses[unit];
        m_unrest[unit] = move(unit, inputs.tick >= m_gapUntil && pose ? &*pose : nullptr, window, context);
        moved.push_back(unit);
    }
}

Simulation::Unrest Simulation::move(UnitIndex unit, const Pose* pose, std::size_t window, const MatchContext& context)
{
    UnitState& state = m_unitStates[unit];
    auto& [prints, oldest, alike] = m_trails[unit];
    state.placed = pose != nullptr;
    if (state.presence != Presence::Destroyed && (state.placed || state.presence != Presence::NotYet))
        state.presence = state.placed ? Presence::Active : Presence::Absent;
    if (!state.placed) {
        prints.clear();
        oldest = alike = 0;
        state.movementPenalty = 0;
        return Unrest::None;
    }

    const MovementRules& rules = context.rules->movement;
    const UnitStats& stats = context.statsOf(state);
    state.pose = *pose;
    const Footprint now{pose->position, pose->hull.yaw};
    const bool stays = alike > 0 && prints[(oldest > 0 ? oldest : prints.size()) - 1] == now;
    if (stays && alike == window && state.speed == 0 && state.movementPenalty == 0)
        return Unrest::None;
    alike = stays ? std::min(alike + 1, window) : 1;
    state.speed = 0;
    if (!prints.empty() && prints[oldest] != now) {
        const double travel = distance(prints[oldest].position, now.position);
        const double sweep
            = std::abs(turnBetween(prints[oldest].yaw, now.yaw)) * kRadiansPerDegree * stats.body.halfLength;
        state.speed = std::max(travel, sweep) / context.clock().seconds(static_cast<Tick>(prints.size()));
    }
    state.still = below(state.speed, rules.stillSpeed);
    if (state.speed > 0 || state.movementPenalty > 0)
        state.movementPenalty = nextMovementPenalty(state.movementPenalty, state.speed, stats, rules, context.clock());

    if (prints.size() < window) {
        prints.push_back(now);
    } else {
        prints[oldest] = now;
        oldest = oldest + 1 < window ? oldest + 1 : 0;
    }
    return Unrest::Slowing;
}

void Simulation::applyGuns(const GunTick& guns, Tick tick, const MatchContext& context)
{
    m_thrown = guns.thrown;
    for (const auto& [unit, turret, gun] : guns.turrets) {
        m_unitStates[unit].pose.turret = turret;
        m_unitStates[unit].pose.gun = gun;
        m_unrest[unit] = std::max(m_unrest[unit], Unrest::TurretLaid);
    }
    for (const auto& [unit, turret] : context.restingTurrets()) {
        if (m_unitStates[unit].pose.turret)
            continue;
        m_unitStates[unit].pose.turret = turret;
        m_unrest[unit] = std::max(m_unrest[unit], Unrest::TurretLaid);
    }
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

Tick Simulation::steadyUntil(const TickState& now, const MatchContext& context) const
{
    if (!m_fireControl.isAtRest() || std::ranges::count(m_unrest, Unrest::Slowing) > 0 || now.presenceChanged
        || now.smokeDeployed || !context.doubts().onWholeUnits().empty())
        return now.tick + 1;
    Tick until = std::min(m_smokeChangesAt, m_gapUntil > now.tick ? m_gapUntil : kNever);
    if (const auto changes = context.changes().from(now.tick); !changes.empty())
        until = std::min(until, changes.front().tick);
    for (const UnitState& state : m_unitStates) {
        if (state.firedRecently())
            until = std::min(until, state.lastShot + context.clock().ticks(context.rules->firing.window));
        if (state.designatedBy != kNoUnit)
            until = std::min(
                until, state.lastDesignation + context.clock().ticks(context.rules->camouflage.designationTime));
    }
    return until;
}

void Simulation::advance(
    const TickInputs& inputs, const MatchContext& context, TickState& now, const GunTrack* keptGuns)
{
    if (m_unitStates.size() < context.unitCount() || !m_teams)
        addNewUnits(context);
    const bool refigured = applyChanges(inputs.tick, context);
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
    revive(inputs.placedAnew, now.spawned);
    for (const UnitIndex unit : inputs.goneAbsent) {
        if (m_unitStates[unit].presence == Presence::NotYet)
            m_unitStates[unit].presence = Presence::Absent;
    }
    thread_local std::vector<UnitIndex> moved;
    moveUnits(inputs, context, moved);
    now.tick = inputs.tick;
    if (now.teams != m_teams)
        now.teams = m_teams;
    now.claims = inputs.claims;
    now.lampsOff = m_lampsOff;
    now.smokeDeployed = smokeDeployed;
    now.ambientLight = m_ambientLight;
    if (now.variables != m_variables)
        now.variables = m_variables;
    showSmoke(now);

    if (keptGuns != nullptr)
        keptGuns->read(now.tick, now.guns);
    else
        now.guns = m_fireControl.advance(
            {context, now.surroundings(context), *m_teams, m_unitStates, inputs.inputEvents, now.spawned, moved});
    applyGuns(now.guns, now.tick, context);
    wake(context);

    now.unitStates = m_unitStates;
    markUnsure(now, context.doubts());
    now.presenceChanged = now.tick == 0 || refigured || !now.spawned.empty();
    for (UnitIndex unit = 0; unit < m_presence.size(); ++unit)
        now.presenceChanged
            |= std::exchange(m_presence[unit], now.unitStates[unit].presence) != now.unitStates[unit].presence;
}

} // namespace sightline
