#pragma once

#include "core/data/match/teams.h"
#include "core/systems/grid/senses.h"

namespace sightline {

/// Each team's view of each enemy under grid sight. Only the cells that units stand on are asked about, and an answer
/// is kept until one of its two ends moves to another cell.
class GridWatch {
public:
    struct TickState {
        const Grid& grid;
        Surroundings surroundings;
        std::span<const UnitStats> unitStats;
        std::span<const UnitState> unitStates;
        const Teams& teams;
        const Clock& clock;
    };

    /// By target, then by team. Valid until the next call.
    std::span<const Sensed> advance(const TickState& moment);

    friend bool operator==(const GridWatch&, const GridWatch&) = default;

private:
    /// The best that one team's sense made of one target's cell, and by whom.
    struct Memo {
        Tick tick = -2;
        Outcome outcome = Outcome::Failed;
        UnitIndex witness = kNoUnit;

        friend bool operator==(const Memo&, const Memo&) = default;
    };
    class Pass;

    std::vector<GridObserver> m_observers;
    std::vector<Site> m_surfaces;
    std::vector<std::array<Memo, kCountOf<Sense>>> m_memos;
    std::vector<Sensed> m_sensed;
    std::vector<UnitIndex> m_witnesses;
};

} // namespace sightline
