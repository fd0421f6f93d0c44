#include "core/world/fire_control/grenades.h"

namespace sightline {

void throwGrenades(UnitIndex unit, Gun& gun, const Battlefield& field, GunTick& news)
{
    const GrenadeRules& rules = field.rules().grenades;
    const Pose& pose = field.unitStates[unit].pose;
    const double bearing = gun.beam ? gun.beam->bearing : compassAngle(pose.hull.yaw + pose.turret.value_or(0));
    for (int grenade = 0; grenade < rules.count; ++grenade) {
        const Vec3 way = directionOf(bearing + (grenade - (rules.count - 1) / 2.0) * rules.spread);
        news.thrown.push_back({field.pivotOf(unit) + way * rules.distance, rules.radius, rules.duration});
    }
    ++gun.salvosThrown;
    gun.screenedUntil = field.after(rules.duration) + 1;
    news.notices.push_back({GunNotice::Kind::Grenades, unit, kNoUnit, bearing});
}

void warnOfBeam(UnitIndex unit, Gun& gun, double source, const Battlefield& field, GunTick& news)
{
    if (gun.warning == LaserWarning::Off || !field.unitStates[unit].canBeChecked())
        return;
    gun.beam = {field.tick(), source};
    if (gun.warning == LaserWarning::Automatic && field.tick() >= gun.screenedUntil
        && gun.salvosThrown < field.rules().grenades.salvos)
        throwGrenades(unit, gun, field, news);
}

} // namespace sightline
