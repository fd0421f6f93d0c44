#pragma once

#include "core/systems/engine_sight.h"

namespace sightline {

/// The engine's own limit on a sensor's radius, at its default cell.
constexpr int kLongestSpringRadius = 2048;

/// Whether an offset lies in the engine's disc of that many cells.
bool isInSpringDisc(const Cell& offset, int radius);

/// The last cells of the rays that the engine casts into one quadrant. Quarter turns give the others.
const std::vector<Cell>& springRayEnds(int radius);

/// Follows every ray that passes through the end's cell, and gives `lighting` its outcome and its blocker.
void castSpringRays(Lighting& lighting, int radius, double hover, const Lattice& lattice, Lattice::Heights& heights);

} // namespace sightline
