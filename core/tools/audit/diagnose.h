#pragma once

#include "core/tools/audit/audit.h"

namespace sightline {

/// Tries explanations over the whole match, each by re-executing it, and ranks those that fix far more than they break.
/// `audited` gave the findings; `scheduled` is the same match on the rules' own schedule.
std::vector<Diagnosis> diagnose(
    const Execution& audited, const Execution& scheduled, const Audit& findings, const RunOptions& options);

} // namespace sightline
