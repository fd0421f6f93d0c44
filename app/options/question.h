#pragma once

#include "app/options/options.h"
#include "core/analysis/explanation.h"

namespace sightline {

/// The check that the flags mean. Without an observer it is the deciding one; without a time, the target's first spot.
Question questionFrom(const QuestionOptions& asked, const Execution& execution);

} // namespace sightline
