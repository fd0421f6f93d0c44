#pragma once

#include "app/cli/study.h"
#include "core/tools/corpus/runner.h"

#include <atomic>

namespace sightline {

/// Has a Dask cluster run this very command for each file whose result is missing, and returns those that crashed it.
/// Throws Cancelled once `stop` is set.
Failures workOnCluster(const StudyRunner& runner, const std::vector<Path>& files, const StudyOptions& options,
    const std::atomic<bool>& stop);

} // namespace sightline
