#pragma once

#include "core/systems/engine_sight.h"

namespace sightline {

/// Warzone 2100 casts no rays. It takes tile corners ring by ring, and each hides a stretch of directions from the
/// rings behind it. This decides the end's tile, and fills in the rest of `lighting`.
void castWave(Lighting& lighting, double hover, const Lattice& lattice, Tick tick);

} // namespace sightline
