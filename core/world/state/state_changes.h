#pragma once

#include "core/data/match/teams.h"
#include "core/world/state/doubt_index.h"
#include "core/world/state/tick_variables.h"
#include "core/world/units/unit_state.h"

namespace sightline {

/// What one `set` or `share` does to the tick's state.
struct StateChange {
    Tick tick = 0;
    UnitIndex unit = kNoUnit;
    std::optional<StatsIndex> stats = {};
    std::shared_ptr<const Teams> teams = {};
    std::optional<double> ambientLight = {};
    std::vector<std::pair<std::uint32_t, double>> values = {}; ///< Of the studio's variables, by index.
};

/// All of them for a match under one rule set, worked out before it is played.
class StateChanges {
public:
    /// Adds to `stats`, which holds those of the units as declared, the others that they come to have. Their indices
    /// depend on no rule and on no declared figure.
    StateChanges(const Match& match, const Rules& rules, const DoubtIndex& doubts, const Teams& declared,
        std::vector<UnitStats>& stats);

    std::span<const StateChange> on(Tick tick) const { return between(m_changes, tick, tick); }
    std::span<const StateChange> from(Tick tick) const { return between(m_changes, tick, kNever); }
    std::span<const StateChange> before(Tick tick) const { return between(m_changes, 0, tick - 1); }

    /// `before` with the defaults of any units that it lacks; it may be null.
    std::shared_ptr<const TickVariables> grownTo(const TickVariables* before, UnitIndex units) const;

    /// Of the sounds that the unit made after `last`, through `tick`; 0 if there are none.
    double loudest(UnitIndex unit, Tick last, Tick tick) const;

    bool hasSpawns() const { return m_hasSpawns; }

private:
    struct TimedSound {
        Tick tick = 0;
        double loudness = 0;
    };

    void addAssignments(const Match& match, const Rules& rules, std::vector<UnitStats>& stats);
    void addUnknowns(const Match& match, const DoubtIndex& doubts);
    void addTeams(const Match& match, const Teams& declared);

    std::shared_ptr<const Program> m_program;
    std::shared_ptr<TickVariables::Words> m_words = std::make_shared<TickVariables::Words>();
    std::vector<StateChange> m_changes;
    std::vector<std::vector<TimedSound>> m_sounds;
    bool m_hasSpawns = false;
};

} // namespace sightline
