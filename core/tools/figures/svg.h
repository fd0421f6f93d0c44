#pragma once

#include "core/tools/figures/drawing.h"

namespace sightline {

/// To stand inside a page, whose style sheet gives each tone its colour.
std::string svgOf(const Drawing& drawing);

} // namespace sightline
