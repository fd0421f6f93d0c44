#pragma once

#include "core/data/import/source.h"
#include "core/world/state/match_context.h"

namespace sightline {

/// Reads a source whose file may be a map of any kind, or be left out. A map alone lasts long enough for a guard's
/// meter to fill.
Loaded loadMatchOrMap(Source source, const Progress& progress = {});

/// What can be placed: each row of the source's tables, each class with its typical figures, and a guard. They have
/// names, but no ids or teams.
std::vector<Unit> unitsOnOffer(const Source& source, const Rules& rules);

/// "Light tank".
const char* classNameOf(UnitClass unitClass);

/// Gives it the rules' typical figures where it has none.
Unit withTypicalFigures(Unit unit, const Rules& rules);

/// Without the units that have no pose, which nothing else in a scene refers to.
Match withoutUnplacedUnits(Match scene);

} // namespace sightline
