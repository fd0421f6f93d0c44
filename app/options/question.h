#pragma once

#include "app/options/options.h"
#include "core/analysis/explanation.h"

namespace sightline {

/// The check that the flags mean. Without an observer it is the deciding one; without a time, the target's first spot.
Question questionFrom(const QuestionOptions& asked, const Execution& execution);
/// The same, but a time with no observer is rough: it means the wariest guard then, or the nearest spot within a
/// minute.
Question roughQuestionFrom(const QuestionOptions& asked, const Execution& execution);

} // namespace sightline
