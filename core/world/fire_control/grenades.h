#pragma once

#include "core/world/fire_control/shot.h"

namespace sightline {

/// A salvo toward the latest beam, or where the turret points if there has been none.
void throwGrenades(UnitIndex unit, Gun& gun, const Battlefield& field, GunTick& news);

/// A beam from `source` degrees lies on the vehicle.
void warnOfBeam(UnitIndex unit, Gun& gun, double source, const Battlefield& field, GunTick& news);

} // namespace sightline
