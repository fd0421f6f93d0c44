#pragma once

#include "core/systems/spotting/schedule.h"

namespace sightline {

struct VisibilityChange {
    TeamIndex team = 0;
    UnitIndex target = 0;
    Visibility visibility = Visibility::Hidden;
    UnitIndex observer = kNoUnit; ///< Who spots it, who lost it last, or whose check is unknown.
    bool bySmoke = false;
};

/// What the checks so far have told each team about each enemy.
class Knowledge {
public:
    struct TickState {
        Tick tick = 0;
        std::span<const UnitStats> unitStats;
        std::span<const UnitState> unitStates;
        std::span<const DueCheck> checks;
        std::span<const Sensed> sensed = {}; ///< In their place under grid sight: by target, then by team.
        bool presenceChanged = true; ///< False promises that no unit's did.
    };
    struct News {
        std::vector<VisibilityChange> changes; ///< By target, then by team.
        std::vector<UnitIndex> indicatorsLit;
    };

    News advance(const TickState& moment, const Teams& teams, const Rules& rules, const Clock& clock);

    Visibility visibility(TeamIndex team, UnitIndex target) const;
    bool indicatorLit(UnitIndex target) const { return target < m_units.size() && m_units[target].indicatorLit; }

    /// The observer's latest check of the target; Failed when there is none or it is void.
    Outcome latest(UnitIndex observer, UnitIndex target) const;

    friend bool operator==(const Knowledge&, const Knowledge&) = default;

private:
    /// One team's view of one target.
    struct Awareness {
        Visibility phase = Visibility::Hidden; ///< Under ray spotting never Unknown: timers run on beneath that.
        Visibility shown = Visibility::Hidden;
        std::uint16_t passing = 0;
        std::uint16_t unknown = 0;
        Tick lapsed = -1; ///< The latest tick on which a passing check stopped passing.
        Tick smoked = -1;
        UnitIndex lostBy = kNoUnit;
        UnitIndex smokedFor = kNoUnit; ///< Whose check on that tick it was; by choice, one who had been seeing it.

        friend bool operator==(const Awareness&, const Awareness&) = default;
    };

    struct UnitKnowledge {
        std::vector<std::pair<UnitIndex, Outcome>> latest; ///< As observer, the checks that did not simply fail.
        std::vector<Awareness> awareness; ///< As target, by team.
        Presence presence = Presence::NotYet;
        Tick indicatorDue = kNever;
        bool indicatorLit = false;
        bool calm = false; ///< Nothing about it will change until a check or its presence does.

        friend bool operator==(const UnitKnowledge&, const UnitKnowledge&) = default;
    };

    struct Timers {
        Tick linger = 0;
        Tick fade = 0;
        Tick indicator = 0;
    };

    void record(const DueCheck& check, Tick tick, const Teams& teams);
    void voidChecks(const TickState& moment, const Teams& teams);
    void review(UnitIndex target, const TickState& moment, const Teams& teams, const Timers& timers, News& news);
    static Visibility phaseOf(const Awareness& awareness, Tick tick, const Timers& timers);
    UnitIndex observerOf(const VisibilityChange& change, const Teams& teams) const;

    std::vector<UnitKnowledge> m_units;
};

} // namespace sightline
