#pragma once

#include "core/world/sight/verdict.h"
#include "core/world/state/tick_state.h"

namespace sightline {

struct VisibilityChange {
    TeamIndex team = 0;
    UnitIndex target = 0;
    Visibility visibility = Visibility::Hidden;
    UnitIndex observer = kNoUnit; ///< Who spots it, who lost it last, or whose check is unknown.
    bool bySmoke = false;
};

/// What the verdicts so far have told each team about each enemy.
class Knowledge {
public:
    struct Changes {
        std::vector<VisibilityChange> visibility; ///< By target, then by team.
        std::vector<UnitIndex> indicatorsLit;
    };

    /// `byMeters` are the guards' verdicts. Without `lingers`, a target is hidden as soon as nobody has it.
    Changes advance(const TickState& now, const TickVerdicts& verdicts, std::span<const DueCheck> byMeters,
        bool lingers, const MatchContext& context);

    Visibility visibility(TeamIndex team, UnitIndex target) const;
    bool indicatorLit(UnitIndex target) const { return target < m_units.size() && m_units[target].indicatorLit; }

    /// The observer's latest check of the target; Failed when there is none or it is void.
    Outcome latest(UnitIndex observer, UnitIndex target) const;

    friend bool operator==(const Knowledge&, const Knowledge&) = default;

private:
    /// One team's view of one target.
    struct Awareness {
        std::optional<Sensed> sensed; ///< The latest team verdict.
        Visibility phase = Visibility::Hidden; ///< By the checks, and never Unknown: timers run on beneath that.
        Visibility shown = Visibility::Hidden;
        std::uint16_t passing = 0;
        std::uint16_t unknown = 0;
        Tick lapsed = -1; ///< The latest tick on which a passing check stopped passing.
        Tick smoked = -1;
        /// The first tick on which no spot that we cannot know of could still linger; kNever while one could begin.
        Tick sureFrom = 0;
        bool maybeCut = false; ///< Smoke may have cut its lingering short.
        UnitIndex doubtedBy = kNoUnit; ///< Whose unknown check, or position, was the latest.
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
    void voidChecks(const TickState& now);
    void findBlindTeams(const TickState& now, const MatchContext& context);
    static void noteDoubt(Awareness& awareness, bool open, Tick tick, const Timers& timers);
    void review(
        UnitIndex target, const TickState& now, const MatchContext& context, const Timers& timers, Changes& changes);
    static Visibility phaseOf(const Awareness& awareness, Tick tick, const Timers& timers);
    UnitIndex observerOf(const VisibilityChange& change, const Teams& teams) const;

    std::vector<UnitKnowledge> m_units;
    /// For a team that may see what we cannot know of: the member who may be anywhere, or kNoUnit for unlisted ones.
    std::vector<std::optional<UnitIndex>> m_blind;
};

} // namespace sightline
