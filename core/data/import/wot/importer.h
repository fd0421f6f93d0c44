#pragma once

#include "core/data/match/match.h"
#include "core/foundation/files.h"
#include "core/foundation/progress.h"

namespace sightline::wot {

/// Reads a World of Tanks replay, versions 0.9.5 to 1.19. Ids of methods and properties change with every version,
/// so everything is recognised by its shape.
Match importReplay(const Path& path, const Progress& progress = {});

/// Only the header.
Match importRoster(const Path& path);

} // namespace sightline::wot
