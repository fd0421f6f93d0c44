#pragma once

#include "core/world/rays/trace.h"

namespace sightline {

/// A brute-force ray caster that shares no arithmetic with the world: it visits every triangle and every object,
/// in long double. It does not model touching, so it is for rays in general position.
Trace referenceTrace(const Map& map, const Segment& ray, Tick tick);

} // namespace sightline
