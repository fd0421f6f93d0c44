#pragma once

#include "core/world/state/tick_state.h"

namespace sightline {

/// One observer looking for one target. Flips and overlays put other units, rules or smoke in place of the tick's own,
/// so a system reads those from here, and from `now` only what concerns third units.
struct Pairing {
    const MatchContext& context;
    const TickState& now;
    UnitIndex observerIndex = kNoUnit;
    UnitIndex targetIndex = kNoUnit;
    Actor observer;
    Actor target;
    Surroundings surroundings;
    std::uint32_t turn = 0; ///< How many checks the pair has had.
    bool hidden = false; ///< By a modifier.

    /// As they are on that tick.
    static Pairing of(
        const MatchContext& context, const TickState& now, UnitIndex observer, UnitIndex target, std::uint32_t turn = 0)
    {
        return {context, now, observer, target, now.actor(context, observer), now.actor(context, target),
            now.surroundings(context), turn};
    }

    double distance() const { return sightline::distance(observer.position(), target.position()); }

    bool lacksObserversTurret() const { return !observer.state.pose.turret && observer.stats.body.turretMovesSpotters; }
    bool lacksTargetsTurret() const { return !target.state.pose.turret && target.stats.body.turretMovesCheckPoints; }

    /// False where there is certainly only one reading of it.
    bool mayBeOpen() const { return context.doubts().touchPairs() || lacksObserversTurret() || lacksTargetsTurret(); }
};

} // namespace sightline
