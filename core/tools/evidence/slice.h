#pragma once

#include "core/tools/explain/explain.h"

namespace sightline {

/// The part of a match that decides the ticks from `first` through `last`, with the original's times.
///
/// When a pair is checked depends on every interval since it first met, under whichever rules are then chosen, so all
/// inputs before the range are kept. Left out are later inputs, guides, the map away from the units and, if `units`
/// names any, all other units that the rules cannot bring into their verdicts.
Match sliceOf(const Match& match, Tick first, Tick last, const std::vector<UnitIndex>& units = {});

/// A slice round one check that holds its verdict as an expectation. An unknown verdict is refused.
Match pinned(const Execution& execution, const Question& question, const std::string& note, int threads = 0);

} // namespace sightline
