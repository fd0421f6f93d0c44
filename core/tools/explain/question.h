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

/// The check that the names mean. Without an observer the time is rough, as answerFor takes it. Without a time, it is
/// the target's first alert or spot.
Question questionFrom(const QuestionOptions& asked, const Execution& execution);

} // namespace sightline
