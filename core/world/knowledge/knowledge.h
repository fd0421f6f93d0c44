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

    /// Whether nothing will change until a check or a unit's presence does.
    bool isCalm() const { return std::ranges::all_of(m_units, &UnitKnowledge::calm); }
    /// The best of the observer's latest checks that can spot the target; Failed when there is none or it is void.
    Outcome latest(UnitIndex observer, UnitIndex target) const { return bestOf(observer, target, false); }

    friend bool operator==(const Knowledge&, const Knowledge&) = default;

private:
    /// How one way of seeing holds a target. The model's is the first, and each sense's follows.
    struct Hold {
        Tick linger = 0;
        Tick fade = 0;
        bool cutBySmoke = true;
        bool contact = false;

        friend bool operator==(const Hold&, const Hold&) = default;
    };

    /// A check that did not simply fail.
    struct Standing {
        UnitIndex target = 0;
        std::uint8_t hold = 0;
        Outcome outcome = Outcome::Failed;

        friend bool operator==(const Standing&, const Standing&) = default;
    };

    /// The first ticks on which a lost target no longer lingers, and no longer fades.
    struct Afterglow {
        Tick lingers = 0;
        Tick fades = 0;

        friend bool operator==(const Afterglow&, const Afterglow&) = default;
    };

    /// One team's view of one target.
    struct Awareness {
        std::optional<Sensed> sensed; ///< The latest team verdict.
        Visibility phase = Visibility::Hidden; ///< By the checks, and never Unknown: timers run on beneath that.
        Visibility own = Visibility::Hidden; ///< Without what other teams share.
        Visibility shown = Visibility::Hidden;
        std::uint16_t passing = 0;
        std::uint16_t unknown = 0;
        std::uint16_t contacts = 0;
        std::uint16_t unknownContacts = 0;
        std::array<Afterglow, 2> afterglow{}; ///< That smoke does not cut, and that it does.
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
        std::vector<Standing> latest; ///< As observer.
        std::vector<Awareness> awareness; ///< As target, by team.
        Presence presence = Presence::NotYet;
        TeamIndex team = kNoTeam;
        Tick indicatorDue = kNever;
        bool indicatorLit = false;
        bool calm = false; ///< Nothing about it will change until a check or its presence does.

        friend bool operator==(const UnitKnowledge&, const UnitKnowledge&) = default;
    };

    void prepare(const TickState& now, bool lingers, const MatchContext& context);
    Outcome bestOf(UnitIndex observer, UnitIndex target, bool ofContacts) const;
    void record(UnitIndex observer, const Standing& check, bool maybeSmoked, Tick tick);
    void voidChecks(const TickState& now);
    void findBlindTeams(const TickState& now, const MatchContext& context);
    void noteDoubt(Awareness& awareness, bool open, Tick tick) const;
    static Visibility phaseOf(Awareness& awareness, Tick tick);
    static Visibility viewOf(const Awareness& awareness);
    void show(UnitIndex target, TeamIndex team, const TickState& now, Changes& changes);
    void review(UnitIndex target, const TickState& now, const MatchContext& context, Changes& changes);
    UnitIndex observerOf(const VisibilityChange& change, const Teams& teams) const;

    std::vector<Hold> m_holds;
    Tick m_longestAfterglow = 0;
    bool m_smokeCutsAll = true;
    std::set<std::pair<TeamIndex, TeamIndex>> m_shares;
    std::vector<UnitKnowledge> m_units;
    /// For a team that may see what we cannot know of: the member who may be anywhere, or kNoUnit for unlisted ones.
    std::vector<std::optional<UnitIndex>> m_blind;
};

} // namespace sightline
