#pragma once

#include "core/tools/audit/audit.h"

namespace sightline {

/// Finds likely causes from single checks, and then tries each by re-executing the whole match.
/// `audited` gave the findings; `scheduled` is the same match on the rules' own schedule.
Ranking diagnose(
    const Execution& audited, const Execution& scheduled, const Audit& findings, const RunOptions& options);

} // namespace sightline
