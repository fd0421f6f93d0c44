#pragma once

#include "core/tools/audit/audit.h"

namespace sightline {

/// For each claim, the shot that answers it if it is an impact claim: the shooter's that landed nearest in time, within
/// a second and the claim's slack. No shot answers two.
std::vector<const Shot*> matchImpactClaims(const Execution& execution);

/// Whether the shell landed where and when the claim says.
bool landsAsClaimed(const Shot* shot, const Claim& claim, const MatchContext& context);

void judgeImpact(Finding& finding, const Claim& claim, const Shot* shot, const Execution& execution);

} // namespace sightline
