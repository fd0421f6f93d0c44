#pragma once

#include "core/rules/rules.h"

namespace sightline {

/// What is doubtful about a match under these rules, without making it unusable.
std::vector<std::string> warningsAbout(const Match& match, const Rules& rules);

} // namespace sightline
