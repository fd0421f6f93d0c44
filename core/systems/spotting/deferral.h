#pragma once

#include "core/systems/system.h"

namespace sightline {

/// While one observer's passing check holds a target spotted, the checks of its allies can change no event. This
/// reports those as failed and keeps each one's latest, to be decided only if the holder loses the target.
///
/// A check that could be unknown is never put off, since a team remembers whose was.
class Deferral {
public:
    /// A check that needs rays comes in with this verdict.
    static constexpr Verdict kUndecided{Outcome::Unknown};

    /// `system` decides what cannot wait. Checks that were put off and prove to have passed join `verdicts.overdue`.
    void advance(const SightSystem& system, const TickState& now, const MatchContext& context, TickVerdicts& verdicts);

private:
    struct Waiting {
        DueCheck due;
        Tick tick = 0;
        UnitState observer;
        UnitState target;
        Clouds smoke;
    };

    /// One team's hold on one target.
    struct Hold {
        UnitIndex holder = kNoUnit;
        bool hadUnknown = false;
        std::vector<UnitIndex> observers; ///< Of `waiting`, apart for a quick search.
        std::vector<Waiting> waiting;

        void drop(UnitIndex observer);
        /// Decides waiting checks until one passes, whose observer then holds the target. Without one, nobody does.
        void handOver(const MatchContext& context, TickVerdicts& verdicts);
    };

    std::vector<Hold> m_holds; ///< By target, then by team.
};

} // namespace sightline
