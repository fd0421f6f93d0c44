#pragma once

#include "core/data/match/match.h"
#include "core/data/rules/program.h"

namespace sightline {

/// The declared or built-in variable that a name in the log is a near miss of, if it is none of them itself.
std::optional<std::string> variableMeantBy(std::string_view name, UnitIndex unit, const Program& program);

/// Adds a doubt for each near miss and each value of a wrong type. Wherever a built-in variable is left open, it adds
/// the touch that verdicts read.
void noteVariables(const Match& match, const Program& program, Doubts& doubts);

/// The variables that no rule reads, and those that the log never sets. They leave nothing open.
std::vector<std::string> idleVariables(
    const Match& match, const Program& program, const std::vector<std::string_view>& readBySystem = {});

} // namespace sightline
