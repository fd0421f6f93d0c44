#pragma once

#include "core/data/match/match.h"
#include "core/foundation/files.h"

namespace sightline::wot {

/// Whether a ZIP's first member is one of a Blitz replay's.
bool isBlitzReplay(const Path& zip);

/// Reads a replay of World of Tanks Blitz, whose packets are much like those of its elder.
Match importBlitzReplay(const Path& path);

} // namespace sightline::wot
