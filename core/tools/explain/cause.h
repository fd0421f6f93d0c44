#pragma once

#include "core/engine/execution.h"

namespace sightline {

/// Goes back to the pair's last failing check, and puts one thing at a time back as it was then. The first that hides
/// the target again is the cause. Nothing unless it is spotted, and was certainly not before.
std::optional<SpotCause> causeOf(const Explanation& explanation, const Execution& execution);

} // namespace sightline
