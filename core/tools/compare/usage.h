#pragma once

#include "core/engine/execution.h"

namespace sightline {

/// For each key, how often the match gave its rule something to do: in checks, or for a timer in the times that it
/// started. A key with no run under either of two rule sets cannot make them differ.
std::vector<std::size_t> runsOf(const std::vector<std::string>& keys, const Execution& execution, const Rules& other,
    const Progress& progress = {});

} // namespace sightline
