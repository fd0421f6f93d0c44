#pragma once

#include "core/foundation/files.h"
#include "core/tools/edits/match_edit.h"

namespace sightline {

/// A map log that leads from one match to the other: its objects, its `remove` records, the units that it places, and
/// under `edits` on its match record the settings of the other units.
std::string editLogOf(const Match& from, const Match& to);

/// Those that such a log places; none for any other file.
std::vector<Unit> unitsPlacedBy(const Path& map);

/// The part of such a log that concerns units. The match has room for them.
void applyUnitEdits(Match& match, const Path& map, const World& ground);

} // namespace sightline
