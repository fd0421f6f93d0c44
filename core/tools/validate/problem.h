#pragma once

#include "core/data/match/match.h"

namespace sightline {

enum class Severity {
    Warning, ///< Some results may be wrong.
    Error, ///< Nearly all will be.
};

constexpr auto namesOf(Severity)
{
    return std::array{"warning", "error"};
}

/// A likely mistake in the way that a match was recorded.
struct Problem {
    Severity severity = Severity::Warning;
    std::string kind;
    std::string message; ///< What is wrong, then the likely cure.
    UnitIndex unit = kNoUnit;
    std::optional<Tick> tick = {};
};

using Problems = std::vector<Problem>;

inline bool keepsToTheGround(const Unit& unit)
{
    return unit.unitClass != UnitClass::Aircraft && unit.unitClass != UnitClass::Ship;
}

/// For the end of a sentence about the first of `units`.
inline std::string andOthers(std::size_t units)
{
    return units > 1 ? fmt::format(" (as with {})", counted(units - 1, "other unit")) : "";
}

} // namespace sightline
