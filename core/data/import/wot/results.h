#pragma once

#include "core/data/import/wot/battle.h"

namespace sightline::wot {

/// Sets what was read against the game's own tally of vehicles, shots, deaths and spots. A shortfall becomes a doubt.
void checkAgainstResults(Battle& battle, const nlohmann::json& results);

} // namespace sightline::wot
