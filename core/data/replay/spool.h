#pragma once

#include "core/data/match/match.h"

#include <map>
#include <ostream>

namespace sightline {

/// Keeps a match's timed records compressed, at a few bytes a pose, until they are written as a replay.
class Spool {
public:
    /// Adds the timed records of a settled match. Parts may cover any times, in any order.
    void take(const Match& part);
    /// The same file as writeReplay gives for all the parts together. `last` is the last part, and has all else.
    void write(std::ostream& stream, Match last);

private:
    std::map<Tick, std::vector<std::string>> m_frames; ///< By the first tick of their chunk.
};

} // namespace sightline
