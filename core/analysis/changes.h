#pragma once

#include "core/analysis/explanation.h"

namespace sightline {

/// What differs between the pair's previous check and this one, the likeliest causes first.
std::vector<std::string> changesSincePrevious(const Explanation& explanation, const Execution& execution);

} // namespace sightline
