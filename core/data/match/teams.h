#pragma once

#include "core/data/match/unit.h"
#include <set>
#include <utility>

namespace sightline {

using TeamIndex = std::uint32_t;

constexpr TeamIndex kNoTeam = std::numeric_limits<TeamIndex>::max();

/// Teams, numbered in the order in which their first members were declared.
struct Teams {
    std::vector<std::string> names;
    std::vector<TeamIndex> ofUnit;
    std::vector<std::vector<UnitIndex>> members;

    std::set<std::pair<TeamIndex, TeamIndex>> shares; ///< The second is shown whatever the first is.

    /// `all` may name teams that have no member yet.
    explicit Teams(const std::vector<Unit>& units, std::vector<std::string> all = {})
        : names(std::move(all))
        , members(names.size())
    {
        for (const Unit& unit : units) {
            if (find(unit.team) == kNoTeam) {
                names.push_back(unit.team);
                members.emplace_back();
            }
            members[find(unit.team)].push_back(static_cast<UnitIndex>(ofUnit.size()));
            ofUnit.push_back(find(unit.team));
        }
    }

    TeamIndex count() const { return static_cast<TeamIndex>(names.size()); }
    bool allied(UnitIndex first, UnitIndex second) const { return ofUnit[first] == ofUnit[second]; }

    void transfer(UnitIndex unit, TeamIndex team)
    {
        std::erase(members[std::exchange(ofUnit[unit], team)], unit);
        members[team].insert(std::ranges::lower_bound(members[team], unit), unit);
    }

    /// The team itself, and then all whose sight reaches it.
    std::vector<TeamIndex> sourcesOf(TeamIndex team) const
    {
        std::vector sources{team};
        for (std::size_t next = 0; next < sources.size(); ++next) {
            for (const auto& [from, to] : shares) {
                if (to == sources[next] && std::ranges::count(sources, from) == 0)
                    sources.push_back(from);
            }
        }
        return sources;
    }

    /// The units whose checks of the target count for the team.
    std::vector<UnitIndex> lookersFor(TeamIndex team, UnitIndex target) const
    {
        std::vector<UnitIndex> lookers;
        for (const TeamIndex source : sourcesOf(team)) {
            if (target == kNoUnit || source != ofUnit[target])
                lookers.insert(lookers.end(), members[source].begin(), members[source].end());
        }
        return lookers;
    }

    TeamIndex find(std::string_view name) const
    {
        const auto found = std::ranges::find(names, name);
        return found == names.end() ? kNoTeam : static_cast<TeamIndex>(found - names.begin());
    }
};

} // namespace sightline
