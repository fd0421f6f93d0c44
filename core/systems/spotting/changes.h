#pragma once

#include "core/systems/spotting/spotting.h"

namespace sightline {

/// What differs between the pair's recorded check on tick `then` and `now`, the likeliest causes first.
std::vector<std::string> changesSince(
    Tick then, const CheckReport& now, const Map& mapNow, const Explanation& explanation, const History& history);

} // namespace sightline
