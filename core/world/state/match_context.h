#pragma once

#include "core/systems/grid/grid.h"
#include "core/world/knowledge/knowledge.h"

namespace sightline {

/// All that stays the same while a match is played: who, where, and by which rules.
struct MatchContext {
    std::shared_ptr<const Match> match;
    std::shared_ptr<const Rules> rules;
    std::shared_ptr<const World> world;
    Teams teams;
    std::vector<UnitStats> unitStats;
    bool hasMinds = false; ///< Some unit is a guard or a countersniper.
    double reach = kInfinity; ///< Within which the schedule lists pairs.
    std::shared_ptr<const Grid> grid; ///< Null under ray spotting, and while there is no terrain.

    /// Builds the world unless one for the same map is given.
    MatchContext(std::shared_ptr<const Match> givenMatch, std::shared_ptr<const Rules> givenRules,
        std::shared_ptr<const World> givenWorld = {});

    void addStats(const Unit& unit);

    /// For the map as it now is.
    void layGrid();

    bool usesRays() const { return rules->sight == SightModel::Rays; }

    const Clock& clock() const { return match->clock(); }
    UnitIndex unitCount() const { return static_cast<UnitIndex>(unitStats.size()); }
    const std::string& label(UnitIndex unit) const { return match->units[unit].label(); }
};

} // namespace sightline
