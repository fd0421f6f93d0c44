#pragma once

#include "core/tools/explain/episodes.h"
#include "core/tools/explain/explain.h"

namespace sightline {

/// Why one team's view of a target is what it is.
struct Exposure {
    Tick tick = 0;
    TeamIndex team = 0;
    UnitIndex target = 0;
    Visibility visibility = Visibility::Hidden;
    std::optional<Episode> episode; ///< The one that holds this tick, or else the last before it.
    std::vector<UnitIndex> observers; ///< Members whose latest check passed.

    /// The check that began the episode; for a target that is not shown, the one that comes nearest to passing now.
    std::optional<Explanation> deciding;
    std::string summary;
    bool known = true; ///< False where the recording cannot support the state.
    Doubts doubts = {}; ///< Those that make it so.
};

/// One for each enemy team, those that see the target first.
std::vector<Exposure> exposuresOf(const Execution& execution, UnitIndex target, Tick tick);

/// How many members of the team are somewhere that the recording does not say.
std::size_t unplacedMembers(const Execution& execution, TeamIndex team, Tick tick);

/// False where the recording cannot support the team's state of the target.
bool isKnown(const Execution& execution, TeamIndex team, UnitIndex target, Tick tick);

/// The member of `team` whose check of the target comes nearest to passing on this tick.
UnitIndex likeliestObserver(const Execution& execution, const TickState& now, TeamIndex team, UnitIndex target);

/// The enemy whose meter for the target is highest, or else the nearest that keeps meters; kNoUnit if none does.
UnitIndex wariestGuard(const Execution& execution, const TickState& now, UnitIndex target);

/// The check that explains an event or a claim, if a check does.
std::optional<Question> questionOf(const Event& event, const Execution& execution);
std::optional<Question> questionOf(const Claim& claim, const Execution& execution);

} // namespace sightline
