#pragma once

#include "core/engine/execution.h"

namespace sightline {

enum class ClaimFit : std::uint8_t { Right, Open, Wrong };

/// How well a run fits the server's claims. It has no words, so it is cheap enough to try many runs.
struct Score {
    std::vector<ClaimFit> claims;
    std::size_t surplus = 0; ///< How many more transitions we have than a server that claims them all.
    /// It shrinks as a wrong transition comes nearer to its claim, which leads a search. 0 where nothing is wrong.
    double misfit = 0;
    double heldOutMisfit = 0; ///< The part of it that is over claims which are held out.
};

Score scoreOf(const Execution& execution);

/// A quarter of a match, on which a fit is tested: half a minute at a time for each target, since neighbouring claims
/// say nearly the same.
bool isHeldOut(UnitIndex target, Tick tick, const Clock& clock);

/// In how many stretches a team or a pair sees otherwise in the two runs. One of under five seconds counts in part.
double stretchesChanged(const Execution& one, const Execution& other);

} // namespace sightline
