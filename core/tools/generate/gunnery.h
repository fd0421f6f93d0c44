#pragma once

#include "core/tools/generate/director.h"

namespace sightline {

/// Picks a target among those that its team has spotted, and works its fire control. False when it has no target.
bool fight(Bot& bot, Field& field, Director& director);

/// Puts the reticle on a direction, unless it is nearly there.
void look(Bot& bot, Field& field, const Vec3& direction);

/// Wounds those whom the last tick's shells struck. A roll decides whether a shell gets through the armour.
void takeHits(Field& field);

void burn(Bot& bot, Field& field, double seconds);

} // namespace sightline
