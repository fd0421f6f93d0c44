#pragma once

#include "core/corpus/runner.h"

#include <atomic>
#include <span>

namespace sightline {

/// Has a Dask cluster run this very command for each file whose result is missing. Throws Cancelled once `stop` is set.
void workOnCluster(const StudyRunner& runner, const std::vector<Path>& files, const std::string& address,
    std::span<char*> arguments, const std::atomic<bool>& stop);

} // namespace sightline
