#pragma once

#include "core/data/match/map_options.h"
#include "core/data/replay/intake.h"
#include "core/foundation/progress.h"

/// The match log: one JSON object a line. See docs/match-log.md.
namespace sightline {

/// Only the match and unit records.
Match readLogRoster(std::istream& stream, const Path& path);

/// Reads a match log or a map log from a seekable stream. `path` names it in errors.
/// A cut last line, or no "end" record, gives an incomplete match.
Match readLog(std::istream& stream, const Path& path, const NamedMapReader& readMapFile = {},
    const Progress& progress = {}, const Overflow& overflow = {});

/// A quick look, for telling a match log from a map log.
bool declaresUnits(std::istream& stream);

/// `info` stands in for the match's own.
void writeLog(std::ostream& stream, const Match& match, const MatchInfo& info);

} // namespace sightline
