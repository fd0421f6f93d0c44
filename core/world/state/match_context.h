#pragma once

#include "core/data/match/teams.h"
#include "core/world/rays/world.h"
#include "core/world/state/doubt_index.h"
#include "core/world/state/state_changes.h"
#include "core/world/units/unit_state.h"

namespace sightline {

/// All that stays the same while a match is played: the recording, the rules and the map.
class MatchContext {
public:
    std::shared_ptr<const Match> match;
    std::shared_ptr<const Rules> rules;
    std::shared_ptr<const World> world;

    /// Builds the world unless one for the same map is given.
    MatchContext(std::shared_ptr<const Match> givenMatch, std::shared_ptr<const Rules> givenRules,
        std::shared_ptr<const World> givenWorld = {});

    /// For a live match, which has gained units and sets no figures.
    void addNewUnits();

    const Clock& clock() const { return match->clock(); }
    const DoubtIndex& doubts() const { return *m_doubts; }
    const StateChanges& changes() const { return *m_changes; }
    const Program& program() const { return rules->program(); }
    UnitIndex unitCount() const { return m_units; }
    const std::string& label(UnitIndex unit) const { return match->units[unit].label(); }

    TeamIndex teamCount() const { return m_teams->count(); }
    const std::string& teamName(TeamIndex team) const { return m_teams->names[team]; }
    TeamIndex findTeam(std::string_view name) const { return m_teams->find(name); }

    const UnitStats& statsOf(const Conduct& state) const { return m_stats[state.stats]; }

    /// As the match begins, for lists of the whole of it. Whatever concerns one tick reads that tick's state.
    const std::shared_ptr<const Teams>& declaredTeams() const { return m_teams; }
    const UnitStats& declaredStats(UnitIndex unit) const { return m_stats[unit]; }

    /// For each unit that has a gunner: where its turret rests until the first input.
    const std::map<UnitIndex, double>& restingTurrets() const { return m_restingTurrets; }

private:
    std::shared_ptr<const Teams> m_teams;
    std::shared_ptr<const DoubtIndex> m_doubts;
    std::shared_ptr<const StateChanges> m_changes;
    UnitIndex m_units = 0;
    std::vector<UnitStats> m_stats; ///< First each unit's as declared.
    std::map<UnitIndex, double> m_restingTurrets;
};

} // namespace sightline
