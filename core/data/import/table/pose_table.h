#pragma once

#include "core/data/replay/intake.h"
#include "core/foundation/files.h"
#include "core/foundation/progress.h"

namespace sightline {

/// Whether the file is a table with columns for a time and a position.
bool isPoseTable(const Path& path);

/// Reads a table with a row for each pose. See docs/recordings.md.
Match importPoseTable(const Path& path, const Progress& progress = {}, const Overflow& overflow = {});

} // namespace sightline
