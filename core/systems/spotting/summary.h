#pragma once

#include "core/tools/explain/explain.h"

namespace sightline {

/// The one sentence that answers "why?" or "why not?".
std::string summaryOf(const Explanation& explanation, const Execution& execution);

/// "hatch to barrel tip".
std::string rayWords(const CheckedRay& ray, const Question& question, const MatchContext& context);

/// "open", "open, through bush-3 (0.30)", "blocked by terrain at 120 m".
std::string clearanceWords(const SightLine& line, const Map& map);

/// The ids of the volumes that give the ray cover, or how many there are.
std::string coverWords(const SightLine& line, const Map& map);

} // namespace sightline
