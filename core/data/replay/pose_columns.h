#pragma once

#include "core/data/match/match.h"

namespace sightline {

/// Runs of samples as columns of second differences, which smooth movement makes small.
/// A sample's `extra` is kept only as whether it has one: 0 or 1.
std::string packPoses(const std::vector<std::span<const PoseSample>>& runs);

/// The samples of all runs, one run after another.
std::vector<PoseSample> unpackPoses(std::string_view bytes, const std::vector<std::size_t>& runLengths);

} // namespace sightline
