#pragma once

#include "core/foundation/files.h"
#include "core/tools/audit/audit.h"
#include "core/tools/notes/note.h"

namespace sightline {

/// What a report holds beside its own working.
struct ReportParts {
    Audit audit;
    Notes notes = {};
    Json clips = Json::array(); ///< What embeddedClips gave.
};

/// One HTML page about one check, in which the seconds round it can be scrubbed. It loads nothing from anywhere.
std::string reportOf(const Execution& execution, const Question& question, const ReportParts& parts);
/// The same about a shot.
std::string reportOf(const Execution& execution, const ShotKey& key, const ReportParts& parts);

/// What a report is about when the user does not say: the first dispute, else the first spot, by the server or by us.
std::optional<Question> headlineOf(const Execution& execution, const Audit& audit);

} // namespace sightline
