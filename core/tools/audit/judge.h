#pragma once

#include "core/tools/audit/audit.h"

namespace sightline {

/// Gives each claim its status and sentence, and lists the transitions that the server lacks.
Audit judgeClaims(const Execution& execution, const Progress& progress);

} // namespace sightline
