#include "core/systems/overlay.h"

namespace sightline {

UnitState OverlayQuery::standingAt(UnitIndex unit, const Vec3& place) const
{
    UnitState state = now.unitStates[unit];
    const double ground = context.world->groundAt(place.x, place.y, now.tick).value_or(std::nan(""));
    const bool aloft = context.statsOf(state).flies || std::isnan(ground);
    state.pose.position = {place.x, place.y, aloft ? std::fmax(ground, state.pose.position.z) : ground};
    state.pose.hull.pitch = state.pose.hull.roll = 0;
    state.pose.light.reset();
    state.pose.turret = state.pose.turret.value_or(0);
    state.presence = Presence::Active;
    return state;
}

} // namespace sightline
