#pragma once

#include "core/data/match/match.h"

namespace sightline {

/// Adds a doubt for each unknown record or field that resembles one of ours. It reads only what a settled match keeps,
/// so every format gives the same, and a mended file has none.
void noteMisspellings(Match& match);

/// The part of that for poses, input events and claims, which a long match drops as it is read.
void noteMisspeltTimedFields(Match& match);

/// What is left open while one field of a unit's poses cannot be read.
std::vector<Touch> touchesOfPoseField(std::string_view field, UnitIndex unit, Tick from = 0, Tick until = 0);

} // namespace sightline
