#pragma once

#include "core/generate/director.h"

namespace sightline {

/// Picks a target among those that its team has spotted, lays the gun and fires. False when it has no target.
/// Shells do not fly: a roll decides each hit.
bool fight(Bot& bot, Field& field, Director& director, double seconds);

void burn(Bot& bot, Field& field, double seconds);

} // namespace sightline
