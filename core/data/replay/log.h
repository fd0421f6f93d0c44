#pragma once

#include "core/data/match/map_options.h"
#include "core/data/replay/intake.h"
#include "core/foundation/progress.h"

#include <mutex>

/// The match log: one JSON object a line. See docs/match-log.md.
namespace sightline {

/// Only the match and unit records.
Match readLogRoster(std::istream& stream, const Path& path);

/// Reads a match log or a map log from a seekable stream. `path` names it in errors.
/// A cut last line, or no "end" record, gives an incomplete match.
Match readLog(std::istream& stream, const Path& path, const NamedMapReader& readMapFile = {},
    const Progress& progress = {}, const Overflow& overflow = {});

class LogReader;

/// A log that a server is still writing. Each reading parses only the lines that are new, unless the file has been
/// replaced or a new line changes what the earlier ones mean.
class GrowingLog {
public:
    GrowingLog();
    ~GrowingLog();

    /// As readLog, but that a last line which is not yet whole is simply not there.
    Match read(std::istream& stream, const Path& path, const NamedMapReader& readMapFile, const Progress& progress);

private:
    std::mutex m_mutex;
    std::unique_ptr<LogReader> m_reader;
    std::string m_sample; ///< Of the bytes that it has read.
};

/// A quick look, for telling a match log from a map log.
bool declaresUnits(std::istream& stream);

/// `info` stands in for the match's own.
void writeLog(std::ostream& stream, const Match& match, const MatchInfo& info);

} // namespace sightline
