#pragma once

#include "core/engine/execution.h"

namespace sightline {

/// Replaces names, and drops all free text and unknown fields, which may hold nicknames or account ids.
/// Ids, teams and results stay.
void anonymise(Match& match);

/// The same for the poses, happenings and claims alone.
void anonymiseTimedRecords(Match& match);

Execution anonymised(const Execution& execution, const RunOptions& options = {});

} // namespace sightline
