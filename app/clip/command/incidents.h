#pragma once

#include "app/clip/plan.h"
#include "core/tools/json/match_json.h"

namespace sightline {

/// Gives the plan the event and the range that the flags name. With neither, it is about the largest difference, or
/// else the first dispute or spot.
void applyFlags(ClipPlan& plan, const ClipOptions& options);

/// The flags with the names in them as they will be once the plan is anonymised.
ClipOptions withAnonymousNames(ClipOptions options, ClipPlan named);

/// One for each dispute and each unclaimed transition; knock-on errors are left out.
std::vector<Incident> disputesOf(const Execution& execution, const RunOptions& options);
/// From a row of a study's report.
Incident incidentOf(const Json& difference, const ClipPlan& plan);

} // namespace sightline
