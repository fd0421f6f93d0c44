#pragma once

#include "core/engine/execution.h"

namespace sightline {

/// A tick on which a team came to see a target, or certainly stopped seeing it.
struct Transition {
    Tick tick = 0;
    TeamIndex team = 0;
    UnitIndex target = 0;
    UnitIndex observer = kNoUnit;
    bool spotted = false;
    bool afterUnknown = false; ///< The pair's checks may then be out of step with the server's.
    bool byDeath = false; ///< The target was lost by being destroyed, which a server need not claim.
};

/// As the server's claims count it: a contact may be spotted to them.
Visibility asClaimed(Visibility visibility, const Match& match);
Visibility claimedViewAt(const Execution& execution, TeamIndex team, UnitIndex target, Tick tick);

std::vector<Transition> transitionsOf(const Execution& execution);

/// For each claim, the index of our transition that answers it: of the same kind, the nearest within `reach(claim,
/// transition)` ticks. No transition answers two claims.
std::vector<std::optional<std::size_t>> matchTeamClaims(const Execution& execution,
    const std::vector<Transition>& transitions, const std::function<Tick(const Claim&, const Transition&)>& reach);

/// What the pair's check gives on a tick, due or not; nothing if it cannot be made. Where spotter points take turns
/// and the server's turn is not known, the turn that comes nearest to `hoped` counts.
std::optional<Outcome> outcomeAt(const TickState& moment, const Execution& execution, const Claim& hoped);

/// The result of a check that fell due at a claim's time, if that settles the claim.
std::optional<Outcome> dueOutcomeFor(const Claim& claim, const Execution& execution);

/// Our result for a check claim at its own time.
std::optional<Outcome> outcomeFor(const Claim& claim, const Execution& execution);

constexpr bool bearsOut(std::optional<Outcome> outcome, const Claim& claim)
{
    return outcome && *outcome != Outcome::Unknown && (*outcome == Outcome::Passed) == claim.spotted;
}

/// From the last pass lapsing to the target being hidden.
Tick afterglowOf(const Execution& execution);

} // namespace sightline
