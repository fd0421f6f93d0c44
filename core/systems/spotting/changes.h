#pragma once

#include "core/tools/explain/explain.h"

namespace sightline {

/// What differs between the pair's check on tick `then` and this one, the likeliest causes first.
std::vector<std::string> changesSince(Tick then, const Explanation& explanation, const Execution& execution);

} // namespace sightline
