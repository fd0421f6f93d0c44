#pragma once

#include "core/world/fire_control/shot.h"
#include "core/world/sight/light.h"
#include "core/world/state/match_context.h"

namespace sightline {

/// The world on one tick, before any verdict: where units are, whose side they are on, and what they have done.
struct TickState {
    Tick tick = 0;
    std::vector<UnitState> unitStates;
    std::shared_ptr<const Teams> teams;
    std::vector<Smoke> smoke;
    std::vector<std::string> lampsOff;
    GunTick guns;
    std::span<const Claim> claims;
    bool smokeDeployed = false;
    bool presenceChanged = true; ///< False promises that no unit's presence or stats did, since the tick before.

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
        return {context.match->info.ambientLight, lampsOff};
    }
};

} // namespace sightline
