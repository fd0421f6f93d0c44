#pragma once

#include "core/data/match/match.h"
#include "core/data/rules/rules.h"

#include <span>

namespace sightline {

/// Adds doubts about names in the match that lead nowhere. `toObjects` are all its input events that name a part of
/// the map.
void noteOddities(Match& match, std::span<const InputEvent> toObjects);

/// The match's own doubts, and those that it has only under these rules; errors first.
Doubts doubtsUnder(const Match& match, const Rules& rules);

} // namespace sightline
