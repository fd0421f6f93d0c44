#pragma once

#include "core/tools/explain/explain.h"

namespace sightline {

/// Names as the user typed them.
struct QuestionOptions {
    std::string at;
    std::string observer;
    std::string target;
    std::string shooter = {}; ///< Asks about its shot nearest to the time.
    std::string view = {};
    std::string overlay = {};
};

/// The check that the names mean. Without an observer it is the deciding one; without a time, the target's first spot.
Question questionFrom(const QuestionOptions& asked, const Execution& execution);
/// The same, but a time with no observer is rough: it means the wariest guard then, or the nearest spot within a
/// minute.
Question roughQuestionFrom(const QuestionOptions& asked, const Execution& execution);

} // namespace sightline
