#pragma once

#include "core/data/match/match.h"
#include "core/foundation/text.h"

#include <fmt/format.h>

namespace sightline {

/// What the checks of a recording share.

inline bool keepsToTheGround(const Unit& unit)
{
    const auto structure = unit.vars.find("structure"); // It may stand on a footing of its own.
    return unit.unitClass != UnitClass::Aircraft && unit.unitClass != UnitClass::Ship
        && (structure == unit.vars.end() || structure->second != VarValue(true));
}

/// As sample.pose().position, for passes over every pose.
inline Vec3 positionOf(const PoseSample& sample)
{
    const auto& [x, y, z] = sample.millimetres;
    return {static_cast<double>(x) / 1000, static_cast<double>(y) / 1000, static_cast<double>(z) / 1000};
}

/// For the end of a sentence about the first of `units`.
inline std::string andOthers(std::size_t units)
{
    return units > 1 ? fmt::format(" (as with {})", counted(units - 1, "other unit")) : "";
}

/// The doubt, with where to look first.
inline Doubt seenAt(Doubt doubt, UnitIndex unit, Tick tick)
{
    doubt.unit = unit;
    doubt.tick = tick;
    return doubt;
}

} // namespace sightline
