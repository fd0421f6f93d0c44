#pragma once

#include "core/tools/audit/audit.h"

namespace sightline {

/// The tick nearest to an alert claim's, within a second and its slack, on which our meter enters the claimed state.
/// If there is none but it is in that state already, the claim's own.
std::optional<Tick> alertTickFor(const Claim& claim, const Execution& execution);

void judgeAlert(Finding& finding, const Claim& claim, const Execution& execution);

} // namespace sightline
