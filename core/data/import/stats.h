#pragma once

#include "core/data/rules/rules.h"
#include "core/foundation/files.h"

namespace sightline {

/// Gives units the figures of a table. A row for a unit's id or name wins over one for its vehicle type.
void applyStats(Match& match, const Path& table);

/// A unit for each row of such a table, named as the row is. It has no id or team.
std::vector<Unit> unitsOfTable(const Path& table);

/// Fills each missing view range and camouflage with the rules' typical figure for the class, and marks it as assumed.
void applyTypicalStats(Match& match, const Rules& rules);

} // namespace sightline
