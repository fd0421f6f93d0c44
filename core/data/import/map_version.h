#pragma once

#include "core/data/match/match.h"

namespace sightline {

/// Prepares a match for another version of some of its objects, which is then merged into its map.
///
/// Unnamed objects cannot be told by their ids. A version with at least half as many of a kind stands for them all,
/// and one with fewer adds to them.
void pairUnnamedObjects(Match& match, Map& version);

/// The version's records for an object take the place of the match's of that type. The `move` records that are left
/// keep their distance from their object.
void giveWayTo(Match& match, const Match& version);

} // namespace sightline
