#pragma once

#include "core/data/match/unit.h"
#include "core/foundation/math/random.h"

namespace sightline {

/// A vehicle with figures, a weapon and equipment that suit its class. `slot` is its place in its team, which fixes
/// the class, so that teams are even; `number` is its place in the match.
Unit makeUnit(std::size_t slot, UnitIndex number, const std::string& team, Random& random);

double topSpeedOf(UnitClass unitClass);

} // namespace sightline
