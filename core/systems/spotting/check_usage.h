#pragma once

#include "core/systems/system.h"

namespace sightline {

/// For each key that `spotting` reads, the checks that gave its rule something to do.
std::vector<std::size_t> checksThatUse(
    std::span<const RuleKey> keys, const SightSystem& spotting, const History& history, const Progress& progress);

} // namespace sightline
