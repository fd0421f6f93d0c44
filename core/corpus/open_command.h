#pragma once

#include "core/corpus/study.h"

namespace sightline {

/// The shell command that shows a difference in the workbench, with the study's maps, figures and rules.
std::string openCommandFor(const Study& study, const Path& file, const Json& difference);

} // namespace sightline
