#pragma once

#include "core/systems/spotting/check.h"
#include "core/systems/system.h"

namespace sightline {

/// Ray spotting, as in tank games: checks that fall due, rays between vehicles, and camouflage against view range.
SystemEntry spottingEntry();

inline Check checkOf(const Pairing& pair)
{
    return {pair.observer, pair.target, pair.surroundings, pair.context.match->info.mode, pair.turn};
}

/// Of a pair that no modifier touches, and unknown where its readings differ.
inline Verdict checkedVerdict(const SightSystem& spotting, const Pairing& pair, double distance)
{
    const Verdict verdict = verdictOf(checkOf(pair), distance);
    return pair.mayBeOpen() ? spotting.underDoubt(pair, verdict) : verdict;
}

} // namespace sightline
