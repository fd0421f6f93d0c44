#pragma once

#include "core/world/fire_control/shot.h"
#include "core/world/sight/light.h"
#include "core/world/state/match_context.h"

namespace sightline {

class SenseLog;

/// The world on one tick, before any verdict: where units are, whose side they are on, and what they have done.
struct TickState {
    Tick tick = 0;
    std::vector<UnitState> unitStates;
    std::shared_ptr<const Teams> teams;
    std::shared_ptr<const TickVariables> variables;
    std::optional<double> ambientLight; ///< Once it has been set.
    std::vector<UnitIndex> spawned; ///< Those that live again from this tick.
    std::shared_ptr<const SenseLog> senseLog; ///< Of the finished run that it is from; null while one is played.
    Clouds smoke;
    std::size_t newClouds = 0; ///< How many of them, at the end, are this tick's.
    std::vector<std::string> lampsOff;
    GunTick guns;
    std::span<const Claim> claims;
    bool smokeDeployed = false;
    bool presenceChanged = true; ///< False promises that no unit's presence, team or stats did, since the tick before.

    const UnitStats& stats(const MatchContext& context, UnitIndex unit) const
    {
        return context.statsOf(unitStates[unit]);
    }
    Actor actor(const MatchContext& context, UnitIndex unit) const { return {stats(context, unit), unitStates[unit]}; }
    const Vec3& position(UnitIndex unit) const { return unitStates[unit].pose.position; }
    Surroundings surroundings(const MatchContext& context) const
    {
        return {context.match->map, *context.world, *context.rules, smoke, tick};
    }
    Illumination illumination(const MatchContext& context) const
    {
        return {ambientLight.value_or(context.match->info.ambientLight), lampsOff};
    }
};

} // namespace sightline
