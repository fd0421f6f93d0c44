#pragma once

#include "core/tools/corpus/study.h"
#include "core/tools/explain/question.h"

namespace sightline {

/// What shows a difference of a study's report: its shot, or else its check.
QuestionOptions namesIn(const Json& difference);

/// The shell command that shows a difference in the workbench, with the study's maps, figures and rules.
std::string openCommandFor(const Study& study, const Path& file, const Json& difference);

} // namespace sightline
