#pragma once

#include "core/data/rules/rules.h"

namespace sightline {

/// What is doubtful about a match under these rules, without making it unusable.
/// `toObjects` are all its input events that name a part of the map.
std::vector<std::string> warningsAbout(const Match& match, std::span<const InputEvent> toObjects, const Rules& rules);

} // namespace sightline
