#pragma once

#include "core/data/match/match.h"

#include <functional>

namespace sightline {

/// The fields of a unit that a `set` can change, and the one of the world.
constexpr std::array<std::string_view, 10> kBuiltInVariables{"viewRange", "camo", "team", "equipment", "radarRange",
    "sonarRange", "alertness", "dims", "spotters", "checkPoints"};
constexpr std::string_view kAmbientLight = "ambientLight";

/// With kNoUnit, of the world.
bool isBuiltInVariable(std::string_view name, UnitIndex unit);

/// Gives a unit's field that value. Sizes that `dims` leaves out stay as they are, and so does an unknown value of
/// anything but a view range or camouflage.
void assignBuiltIn(Unit& unit, std::string_view name, const VarValue& value);

/// Visits the first values, on tick 0, and then each `set` in order.
void forEachAssignment(const Match& match, const std::function<void(Tick, UnitIndex, const Vars&)>& visit);

/// Those of the units as declared, and then those that units join later.
std::vector<std::string> teamNamesOf(const Match& match);

/// "prone", "0.5", "true", "3 points".
std::string valueWords(const VarValue& value);

} // namespace sightline
