#pragma once

#include "core/data/match/unit.h"
#include "core/foundation/math/random.h"

namespace sightline {

/// What scatters a unit's shot of this number. It goes by the id, so that a slice with fewer units draws the same.
Random dispersionDraws(const Unit& shooter, std::uint64_t seed, int number);

/// The key that gives the unit the same draws under any id, in a match whose seed is 0.
std::string portableDispersionKey(const Unit& shooter, std::uint64_t seed);

} // namespace sightline
