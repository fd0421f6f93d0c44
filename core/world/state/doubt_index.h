#pragma once

#include "core/data/match/match.h"
#include "core/data/rules/rules.h"
#include "core/world/units/unit_state.h"

#include <span>

namespace sightline {

/// A match's doubts under one rule set, by what they touch. Verdicts read this.
class DoubtIndex {
public:
    struct Entry {
        const Doubt* doubt = nullptr;
        const Touch* touch = nullptr;
    };

    DoubtIndex(const Match& match, const Rules& rules);
    DoubtIndex(const DoubtIndex&) = delete;
    DoubtIndex& operator=(const DoubtIndex&) = delete;

    /// Errors first.
    const Doubts& all() const { return m_doubts; }

    /// False for nearly every match, which then pays nothing more.
    bool touchPairs() const { return m_touchPairs; }

    /// Those that leave a value of a pair open: first the unit's own, then those of all units.
    std::array<std::span<const Entry>, 2> onPairsWith(UnitIndex unit) const
    {
        return {unit < m_ofUnit.size() ? std::span(m_ofUnit[unit]) : std::span<const Entry>{}, m_ofAll};
    }

    /// Those that leave all of a unit open, or what its team knows.
    std::span<const Entry> onWholeUnits() const { return m_wholeUnits; }
    std::span<const Entry> onTeams() const { return m_teams; }

    /// Those that a studio's formulas read.
    std::span<const Entry> onFormulas() const { return m_ofFormulas; }

    /// The first of those that leaves this value open, with this very name; or null.
    const Doubt* onFormula(Doubted value, UnitIndex unit, Tick first, Tick last, std::string_view name = {}) const
    {
        const auto found = std::ranges::find_if(m_ofFormulas, [&](const Entry& entry) {
            const Touch& touch = *entry.touch;
            return touch.value == value && touch.isFor(unit) && touch.overlaps(first, last) && touch.name == name;
        });
        return found == m_ofFormulas.end() ? nullptr : found->doubt;
    }

    /// The first that leaves this value of the unit open, on any tick from `first` through `last`; or null.
    const Doubt* on(Doubted value, UnitIndex unit, Tick first, Tick last) const;

    /// Whether a unit that stands so may be anywhere, and see or be seen without our knowing.
    bool mayBeAnywhere(Presence presence) const
    {
        return presence == Presence::Unsure || (presence == Presence::Absent && m_hasHoles)
            || (presence == Presence::NotYet && m_oneSided);
    }

private:
    Doubts m_doubts;
    Doubt m_approximate; ///< The map says so itself, so it is no problem to be listed.
    std::vector<std::vector<Entry>> m_ofUnit;
    std::vector<Entry> m_ofAll;
    std::vector<Entry> m_wholeUnits;
    std::vector<Entry> m_teams;
    std::vector<Entry> m_ofFormulas;
    bool m_touchPairs = false;
    bool m_oneSided = false;
    bool m_hasHoles = false;
};

/// Whether something within `reach` of the line may lie in the touch's place.
bool passesNear(const Segment& line, double reach, const Touch& touch);

} // namespace sightline
