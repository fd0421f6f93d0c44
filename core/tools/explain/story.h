#pragma once

#include "core/tools/explain/exposure.h"

namespace sightline {

enum class BeatKind { Spotted, ServerSpotted, Hit, Killed };
constexpr auto namesOf(BeatKind)
{
    return std::array{"spotted", "server-spotted", "hit", "killed"};
}

/// One thing that happened to a player.
struct Beat {
    Tick tick = 0;
    BeatKind kind = BeatKind::Spotted;
    UnitIndex by = kNoUnit;
    std::string text;

    /// The check that decided it: for a hit or a death, the one that first showed the player to the shooter's team.
    /// The observer is kNoUnit where there is none.
    Question deciding;

    std::optional<std::vector<UnitIndex>> suspects = {}; ///< For a warning: the enemies that had a line, or may have.
};

/// Each time that the unit was spotted, hit or killed. Who spotted it, who kept it spotted and who shot are told apart.
std::vector<Beat> storyOf(const Execution& execution, UnitIndex target);

} // namespace sightline
