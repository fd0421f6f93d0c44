#pragma once

#include "core/foundation/files.h"
#include "core/tools/audit/audit.h"

namespace sightline {

/// One HTML page about one check. It loads nothing from anywhere; `clips` is what embeddedClips gave.
std::string reportOf(
    const Execution& execution, const Question& question, const Audit& audit, const Json& clips = Json::array());

/// What a report is about when the user does not say: the first dispute, else the first spot, by the server or by us.
std::optional<Question> headlineOf(const Execution& execution, const Audit& audit);

} // namespace sightline
