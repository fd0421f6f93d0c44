#pragma once

#include "core/systems/pairing.h"
#include "core/systems/stealth/glimpse.h"

namespace sightline {

inline Glimpse glimpseIn(const Pairing& pair, Detail detail)
{
    Glimpse glimpse
        = glimpseOf(pair.observer, pair.target, pair.now.illumination(pair.context), pair.surroundings, detail);
    if (pair.hidden)
        glimpse.gain = glimpse.mostGain = 0;
    return glimpse;
}

/// Whether the target is near enough for the way that either stands to matter.
bool isWithinView(const Pairing& pair);

/// What each guard's meters gain on this tick, and which countersnipers' are in doubt.
void addGains(const TickState& now, const MatchContext& context, std::vector<Gain>& gains);

} // namespace sightline
