#pragma once

#include "core/data/match/unit.h"

namespace sightline {

using TeamIndex = std::uint32_t;

constexpr TeamIndex kNoTeam = std::numeric_limits<TeamIndex>::max();

/// Teams, numbered in the order in which their first members were declared.
struct Teams {
    std::vector<std::string> names;
    std::vector<TeamIndex> ofUnit;
    std::vector<std::vector<UnitIndex>> members;

    explicit Teams(const std::vector<Unit>& units)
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

    TeamIndex find(std::string_view name) const
    {
        const auto found = std::ranges::find(names, name);
        return found == names.end() ? kNoTeam : static_cast<TeamIndex>(found - names.begin());
    }
};

} // namespace sightline
