#include "core/engine/simulation.h"

namespace sightline {

void Course::expire(Tick tick, const Stage& stage)
{
    const Tick firingWindow = stage.clock().ticks(stage.rules->firing.window);
    const Tick designationTime = stage.clock().ticks(stage.rules->camouflage.designationTime);
    for (Condition& condition : m_conditions) {
        if (tick >= condition.lastShot + firingWindow)
            condition.shotsInString = 0;
        if (tick >= condition.lastDesignation + designationTime)
            condition.designatedBy = kNoUnit;
    }
    std::erase_if(m_smoke, [&](const LiveSmoke& live) { return tick >= live.until; });
}

void Course::apply(const Happening& happening, const Stage& stage)
{
    if (const auto* destroyed = happening.as<Destroyed>()) {
        m_conditions[destroyed->unit].presence = Presence::Destroyed;
    } else if (const auto* burning = happening.as<Burning>()) {
        m_conditions[burning->unit].burning = burning->on;
    } else if (const auto* designate = happening.as<Designate>()) {
        m_conditions[designate->target].designatedBy = designate->unit;
        m_conditions[designate->target].lastDesignation = happening.tick;
    } else if (const auto* smoke = happening.as<Smoke>()) {
        m_smoke.push_back({*smoke, happening.tick + stage.clock().ticks(smoke->duration)});
    } else if (const auto* flick = happening.as<LampSwitch>()) {
        std::erase(m_lampsOff, flick->lamp);
        if (!flick->on)
            m_lampsOff.push_back(flick->lamp);
    } else if (const auto* gap = happening.as<Gap>()) {
        m_gapUntil = std::max(m_gapUntil, gap->until);
    }
}

void Course::move(UnitIndex unit, const Pose* pose, std::size_t window, const Stage& stage)
{
    Condition& condition = m_conditions[unit];
    auto& [prints, oldest] = m_trails[unit];
    condition.placed = pose != nullptr;
    if (condition.presence != Presence::Destroyed && (condition.placed || condition.presence != Presence::NotYet))
        condition.presence = condition.placed ? Presence::Active : Presence::Absent;
    if (!condition.placed) {
        prints.clear();
        oldest = 0;
        condition.movementPenalty = 0;
        return;
    }

    const MovementRules& rules = stage.rules->movement;
    const Profile& profile = stage.profiles[unit];
    condition.pose = *pose;
    condition.speed = 0;
    const Footprint now{pose->position, pose->hull.yaw};
    if (!prints.empty() && prints[oldest] != now) {
        const double travel = distance(prints[oldest].position, now.position);
        const double sweep
            = std::abs(turnBetween(prints[oldest].yaw, now.yaw)) * kRadiansPerDegree * profile.body.halfLength;
        condition.speed = std::max(travel, sweep) / stage.clock().seconds(static_cast<Tick>(prints.size()));
    }
    condition.still = below(condition.speed, rules.stillSpeed);
    if (condition.speed > 0 || condition.movementPenalty > 0)
        condition.movementPenalty
            = nextMovementPenalty(condition.movementPenalty, condition.speed, profile, rules, stage.clock());

    if (prints.size() < window)
        return prints.push_back(now);
    prints[oldest] = now;
    oldest = oldest + 1 < window ? oldest + 1 : 0;
}

void Course::fire(const TickInputs& inputs, const Stage& stage, Moment& moment)
{
    moment.gunNews = m_fireControl.advance(
        {*stage.match, moment.surroundings(stage), stage.profiles, m_conditions, inputs.happenings});
    m_thrown = moment.gunNews.thrown;
    for (const UnitIndex unit : moment.gunNews.fired) {
        m_conditions[unit].shotsInString += stage.clock().ticks(stage.rules->firing.window) > 0 ? 1 : 0;
        m_conditions[unit].lastShot = inputs.tick;
        m_conditions[unit].hasFired = true;
    }
}

void Course::wake(const Stage& stage)
{
    const double radius = stage.rules->world.wakeRadius;
    if (radius == 0)
        return;
    std::vector<Vec3> players;
    for (UnitIndex unit = 0; unit < m_conditions.size(); ++unit) {
        if (!stage.profiles[unit].ai && m_conditions[unit].canCheck())
            players.push_back(m_conditions[unit].pose.position);
    }
    for (UnitIndex unit = 0; unit < m_conditions.size(); ++unit) {
        Condition& condition = m_conditions[unit];
        const auto isNear
            = [&](const Vec3& player) { return atMost(distance(player, condition.pose.position), radius); };
        if (stage.profiles[unit].ai && condition.canCheck() && std::ranges::none_of(players, isNear))
            condition.presence = Presence::Asleep;
    }
}

void Course::advance(const TickInputs& inputs, const Stage& stage, Moment& moment)
{
    m_conditions.resize(stage.unitCount());
    m_trails.resize(stage.unitCount());
    m_presence.resize(stage.unitCount(), Presence::NotYet);
    expire(inputs.tick, stage);
    bool smokeDeployed = !m_thrown.empty();
    for (const Smoke& smoke : m_thrown)
        apply({inputs.tick, smoke}, stage);
    for (const Happening& happening : inputs.happenings) {
        apply(happening, stage);
        smokeDeployed = smokeDeployed || happening.as<Smoke>() != nullptr;
    }
    if (smokeDeployed || !inputs.happenings.empty())
        expire(inputs.tick, stage); // A window of no length closes on the tick that opens it.
    for (const UnitIndex unit : inputs.goneAbsent) {
        if (m_conditions[unit].presence == Presence::NotYet)
            m_conditions[unit].presence = Presence::Absent;
    }
    const auto window = static_cast<std::size_t>(std::max(1, stage.clock().ticks(stage.rules->movement.speedWindow)));
    for (UnitIndex unit = 0; unit < stage.unitCount(); ++unit)
        move(unit, inputs.tick >= m_gapUntil && inputs.poses[unit] ? &*inputs.poses[unit] : nullptr, window, stage);
    moment.tick = inputs.tick;
    moment.smoke.clear();
    for (const LiveSmoke& live : m_smoke)
        moment.smoke.push_back(live.smoke);
    fire(inputs, stage, moment);
    wake(stage);
    bool changed = false;
    for (UnitIndex unit = 0; unit < m_presence.size(); ++unit)
        changed |= std::exchange(m_presence[unit], m_conditions[unit].presence) != m_conditions[unit].presence;
    moment.presenceChanged = changed;
    moment.conditions = m_conditions;
    moment.lampsOff = m_lampsOff;
    if (stage.usesRays())
        m_schedule.advance({inputs.tick, m_conditions, smokeDeployed, inputs.claims, stage.reach, changed}, stage.teams,
            stage.rules->spotting, stage.clock(), moment.checks);
}

} // namespace sightline
