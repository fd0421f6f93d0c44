#pragma once

#include "core/data/match/match.h"
#include "core/foundation/files.h"
#include "core/foundation/progress.h"

/// The stored replay. See docs/replay-file.md.
namespace sightline {

bool startsLikeReplay(std::string_view firstBytes);

/// A cut or damaged file gives all its whole chunks before that place, a doubt, and an incomplete match.
Match readReplay(std::istream& stream, const Path& path, const Progress& progress = {});

/// Only the header.
Match readReplayRoster(std::istream& stream, const Path& path);

void writeReplay(std::ostream& stream, const Match& match);

} // namespace sightline
