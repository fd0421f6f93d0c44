#pragma once

#include "core/engine/execution.h"

namespace sightline {

/// One unbroken stretch for which a team could see a target.
struct Episode {
    TeamIndex team = 0;
    UnitIndex target = 0;
    Tick from = 0;
    Tick until = kNever; ///< The first tick on which it was no longer shown; kNever if the match ended first.
    UnitIndex spotter = kNoUnit; ///< Who began it.
    std::vector<UnitIndex> keepers; ///< Who else passed a check during it, in order of their first.
    std::optional<Tick> indicator; ///< When the target learnt of it.

    bool holds(Tick tick) const { return tick >= from && tick < until; }
};

/// The target's episodes with all enemy teams, in order of their start.
std::vector<Episode> episodesOf(const Execution& execution, UnitIndex target);

} // namespace sightline
