#pragma once

#include "core/data/import/source.h"
#include "core/foundation/platform.h"
#include "core/tools/explain/question.h"

namespace sightline {

/// Quoted, where it must be, so that the shell takes it as one word and runs nothing within it.
std::string shellWord(std::string_view word, CommandShell shell = ownShell());

/// The shell command that asks the question of the source. `more` are further flags, each with its value.
std::string commandLineFor(std::string_view command, const Source& source, const QuestionOptions& names,
    const std::vector<std::pair<std::string, std::string>>& more = {});

} // namespace sightline
