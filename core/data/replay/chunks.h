#pragma once

#include "core/data/replay/frames.h"

#include "core/data/match/match.h"
#include "replay.capnp.h"

namespace sightline {

/// The messages of a replay file, for the writer, the reader and the spool.

/// Chunk n holds the ticks from n times this.
Tick ticksInChunk(const Clock& clock);
/// The first tick of each chunk that has a record, in order.
std::vector<Tick> chunkStarts(const Match& match);

/// With `lookAhead`, each run of poses goes one sample past the chunk, so that a file cut there still interpolates as
/// the whole one does.
Frame chunkFrame(const Match& match, Tick first, bool lookAhead, Effort effort);
/// Adds the chunk's records to the match.
void readChunk(stored::Chunk::Reader chunk, Match& match, bool lookAhead);

/// Writes the header, then `chunkAt` each of `starts`, then the index.
void writeFrames(std::ostream& stream, const Match& match, const std::vector<Tick>& starts,
    const std::function<Frame(Tick)>& chunkAt);

} // namespace sightline
