#pragma once

#include "core/data/match/teams.h"
#include "core/systems/grid/senses.h"
#include "core/world/state/tick_state.h"

namespace sightline {

/// Each team's view of each enemy under grid sight. Only the cells that units stand on are asked about, and an answer
/// is kept until one of its two ends moves to another cell.
class GridWatch {
public:
    /// Adds the views that have changed.
    void advance(
        const Grid& grid, const TickState& now, const MatchContext& context, std::vector<TeamVerdict>& changes);

    Sensed sensed(TeamIndex team, UnitIndex target, TeamIndex teams) const
    {
        return m_sensed[std::size_t{target} * teams + team];
    }

private:
    /// The best that one team's sense made of one target's cell, and by whom.
    struct Memo {
        Tick tick = -2;
        Outcome outcome = Outcome::Failed;
        UnitIndex witness = kNoUnit;

        friend bool operator==(const Memo&, const Memo&) = default;
    };
    class Pass;

    std::vector<TeamIndex> m_teams;
    std::vector<GridObserver> m_observers;
    std::vector<Site> m_surfaces;
    std::vector<std::array<Memo, kCountOf<Sense>>> m_memos;
    std::vector<Sensed> m_sensed;
    std::vector<UnitIndex> m_witnesses;
};

} // namespace sightline
