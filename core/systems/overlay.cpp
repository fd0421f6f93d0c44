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

OverlayPlan fogPlan(const OverlayQuery& query, std::function<std::size_t(const Vec3&)> rankAt, double side)
{
    return {"Sight of " + query.whoLooks,
        {{"fog", kFogShade}, {"unknown", kDoubtShade, true}, {"visible", {255, 255, 255, 14}}}, std::move(rankAt), side,
        true};
}

OverlayPlan sensorsPlan(const OverlayQuery& query, std::function<std::size_t(const Vec3&)> coverAt, double side)
{
    return {"Radar and sonar of " + query.whoLooks,
        {{"no cover", kFogShade}, {"radar", {120, 255, 160, 70}}, {"sonar", {90, 200, 255, 170}, true},
            {"both", {255, 240, 140, 190}, true}},
        std::move(coverAt), side, true};
}

} // namespace sightline
