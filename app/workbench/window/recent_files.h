#pragma once

#include "core/data/import/source.h"

#include <vector>

/// The matches opened lately, each with its maps and figures, so that it comes back as it was.
namespace sightline {

std::vector<Source> recentSources();
void rememberSource(const Source& source);

} // namespace sightline
