#pragma once

#include "core/systems/grid/grid_report.h"

namespace sightline {

void explainCells(const Pairing& pair, const Grid& grid, Explanation& explanation);

} // namespace sightline
