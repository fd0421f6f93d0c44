#pragma once

#include "core/systems/system.h"

namespace sightline {

Gauge gaugeOf(const Meter& meter, const MeterScale& scale);

/// Meters on the guards' labels, their cones, pools of light, perches, last known positions and barks.
void markStealth(const SceneQuery& scene, Markers& markers);

} // namespace sightline
