#pragma once

#include "core/engine/execution.h"

namespace sightline {

/// The server's word on whether the observer, or with none the team, sees the target; null if it has none. That is its
/// latest claim while that holds, or else its claim of our own spot, if it came to that a little later.
const Claim* claimOn(const Execution& execution, const Question& question, TeamIndex team);

/// "The server says that … at 1:01.43. "
std::string serverLead(const Claim& claim, const MatchContext& context);

/// " To settle it: …", or nothing if no doubt has a cure.
std::string cureWords(const Doubts& doubts);

/// For a pair whose verdict by `system` is unknown: finds the doubts that bear on it and the verdict under each
/// reading, and puts them in words. `recorded` is what one look gives with no doubt heeded.
void explainDoubts(const SightSystem& system, const Pairing& pair, Outcome recorded, Explanation& explanation);

/// For a meter that gives no verdict but has the headline, if its state is unknown.
void explainMeterDoubts(const Pairing& pair, Explanation& explanation);

/// Where a doubt leaves all of one of the two open.
void explainUnsure(const SightSystem& system, const Pairing& pair, Explanation& explanation);

/// The observer if an eye of it is under the ground, or else the target if all of it is; or kNoUnit. No unit was really
/// there, unless the rules allow for tunnels.
UnitIndex sunkUnitOf(const Pairing& pair);

/// For a failed check: leaves it open if there is such a unit, and the ground may be all that hid the target.
void doubtGround(const SightSystem& system, const Pairing& pair, Explanation& explanation);

/// Whether doubtGround has done so.
bool doubtsGround(const Explanation& explanation);

/// Makes uncertain each ray that a doubted part of the map could open or close.
void doubtRays(const Pairing& pair, RayTable& rays);

} // namespace sightline
