#pragma once

#include "core/tools/audit/witnesses.h"

namespace sightline {

/// A few upright walls, well apart, that each stop many of the rays by which we see and the server does not, and few of
/// those by which both see. The best comes first.
std::vector<Box> obstaclesAcross(const Execution& audited, const Audit& findings);

} // namespace sightline
