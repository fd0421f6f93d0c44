#pragma once

#include "core/world/knowledge/check_log.h"
#include "core/world/knowledge/knowledge.h"
#include "core/world/knowledge/meters.h"
#include "core/world/knowledge/sense_log.h"

namespace sightline {

/// The first six are the visibility states, and the last six are fire control's notices, each in their order.
enum class EventKind : std::uint8_t {
    Hidden,
    Spotted,
    Lingering,
    Fading,
    Unknown,
    Contact,
    Alert,
    Bark,
    Indicator,
    Shot,
    Destroyed,
    Spawned,
    Asleep,
    Awake,
    Hit,
    Refused,
    Impact,
    Lased,
    Ignored,
    Grenades,
    Override,
    TrackingLost,
    NoReturn
};
constexpr auto namesOf(EventKind)
{
    return std::array{"hidden", "spotted", "lingering", "fading", "unknown", "contact", "alert", "bark", "indicator",
        "shot", "destroyed", "spawned", "asleep", "awake", "hit", "refused", "impact", "lased", "ignored", "grenades",
        "override", "tracking-lost", "no-return"};
}

struct Event {
    Tick tick = 0;
    EventKind kind = EventKind::Hidden;
    UnitIndex unit = kNoUnit; ///< The target, or the unit that fired, was hit, died, slept or woke.
    UnitIndex other = kNoUnit; ///< The observer; who hit or killed; who was lased, struck or tracked.
    TeamIndex team = kNoTeam; ///< Whose view changed.
    std::optional<double> distance = {}; ///< Of a spot.
    bool bySmoke = false;
    std::string detail = {}; ///< A guard's state, a refusal's gates, what a shell struck, or a reason; no display name.
    std::optional<Vec3> position = {};
    std::optional<double> bearing = {};
    bool assumed = false; ///< A shot or a death that an importer inferred.

    bool changesVisibility() const { return kind <= EventKind::Contact; }
    /// A gunner's action that came to nothing.
    bool isInVain() const { return kind == EventKind::Ignored || kind == EventKind::NoReturn; }
    bool isKnown() const { return kind != EventKind::Unknown && (kind != EventKind::Alert || detail != kUnknownAlert); }

    friend bool operator==(const Event&, const Event&) = default;
};

/// What a tick's verdicts changed.
struct TickEvents {
    Knowledge::Changes sight;
    Meters::Changes suspicion;
};

/// Everything that the engine concluded about a match, indexed for lanes and lookups.
class Timeline {
public:
    /// Without `logsChecks` it only counts them, and must not be asked for any.
    explicit Timeline(const MatchContext& context, bool logsChecks = true);

    /// Takes each tick in turn, and then is finished.
    void append(const TickState& now, const TickVerdicts& verdicts, const TickEvents& events, const Match& match);
    void finish();

    const std::vector<Event>& events() const { return m_events; }
    std::span<const Timed<Outcome>> checks(UnitIndex observer, UnitIndex target) const
    {
        if (!m_logsChecks)
            throw std::logic_error("this run kept no checks");
        return m_units[observer].checks.of(target);
    }
    /// How many checks the pair had before this tick.
    std::uint32_t turnAt(UnitIndex observer, UnitIndex target, Tick tick) const;

    /// Null under rules with no sense.
    std::shared_ptr<const SenseLog> senseLog() const { return m_senseLog; }

    /// The best of the pair's latest checks, by the model and by each sense that spots; nothing if it has had none.
    std::optional<Timed<Outcome>> standing(UnitIndex observer, UnitIndex target, Tick tick) const;

    /// How the pair stood after each of those checks from `first` through `last`.
    std::vector<Timed<Outcome>> allChecks(UnitIndex observer, UnitIndex target, Tick first, Tick last) const;
    /// The first of those checks in the stretch that passes; kNever if none does.
    Tick firstPass(UnitIndex observer, UnitIndex target, Tick from, Tick until) const;

    const Teams& teamsAt(Tick tick) const
    {
        return *latestOf<std::shared_ptr<const Teams>>(m_teams, std::max(0, tick))->value;
    }
    bool areEverEnemies(UnitIndex one, UnitIndex other) const
    {
        return std::ranges::any_of(m_teams, [&](const auto& entry) { return !entry.value->allied(one, other); });
    }
    std::span<const Timed<Visibility>> visibility(TeamIndex team, UnitIndex target) const;
    std::span<const Timed<Presence>> presence(UnitIndex unit) const { return m_units[unit].presence; }
    /// An entry for each tick on which it changed.
    std::span<const Timed<Meter>> meter(UnitIndex guard, UnitIndex target) const;
    Meter meterAt(UnitIndex guard, UnitIndex target, Tick tick) const;
    std::size_t checkCount() const { return m_checkCount; }
    /// Each trigger and each recorded shell, by time.
    const std::vector<Shot>& shots() const { return m_shots; }

    Visibility visibilityAt(TeamIndex team, UnitIndex target, Tick tick) const;
    /// To any enemy team; and certainly, from all of them.
    bool isShownAt(UnitIndex target, Tick tick) const;
    bool isHiddenAt(UnitIndex target, Tick tick) const;
    Presence presenceAt(UnitIndex unit, Tick tick) const;
    std::size_t raysCastBy(UnitIndex observer) const { return m_units[observer].raysCast; }

    /// Sixteen hex digits over every event and all its values; the same on every machine.
    std::string digest(const MatchContext& context) const;

private:
    struct UnitHistory {
        CheckLog checks; ///< As observer.
        std::size_t raysCast = 0;
        std::map<TeamIndex, std::vector<Timed<Visibility>>> visibility;
        std::map<UnitIndex, std::vector<Timed<Meter>>> meters; ///< As guard, by target.
        std::vector<Timed<Presence>> presence;
    };

    void assumeShot(UnitIndex shooter, Tick tick);
    void appendPresence(const TickState& moment);
    void appendGuns(const TickState& moment, const Match& match);

    std::vector<Event> m_events;
    std::vector<Timed<std::shared_ptr<const Teams>>> m_teams;
    std::shared_ptr<SenseLog> m_senseLog;
    std::vector<std::size_t> m_spottingSenses;
    std::vector<Shot> m_shots;
    std::vector<UnitHistory> m_units;
    bool m_logsChecks;
    std::size_t m_checkCount = 0;
    std::size_t m_inputEventsRead = 0;
};

} // namespace sightline
