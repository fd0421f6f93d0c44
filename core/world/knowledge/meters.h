#pragma once

#include "core/data/match/teams.h"
#include "core/world/sight/verdict.h"
#include "core/world/state/tick_state.h"

#include <map>

namespace sightline {

/// A guard's four states, then those of a countersniper, which is idle too until it hears a shot.
enum class Alert : std::uint8_t { Idle, Look, Investigate, Combat, Cover, RandomFire, NearFire, AccurateFire };
constexpr auto namesOf(Alert)
{
    return std::array{"idle", "look", "investigate", "combat", "cover", "random-fire", "near-fire", "accurate-fire"};
}

/// From 0 to 3: how many thresholds lie under the state.
constexpr int levelOf(Alert alert)
{
    return static_cast<int>(alert) % 4;
}

constexpr Alert alertAt(Mind mind, int level)
{
    return static_cast<Alert>(level + (mind == Mind::Countersniper ? 4 : 0));
}

inline const std::array<double, 3>& thresholdsOf(Mind mind, const Rules& rules)
{
    return mind == Mind::Countersniper ? rules.sniper.thresholds : rules.stealth.thresholds;
}

/// The three thresholds of a unit's meters, and the state below, between and above them.
struct MeterScale {
    std::array<double, 3> thresholds{};
    std::array<Alert, 4> states{};

    double full() const { return thresholds[2]; }
};

/// Nothing for a unit that keeps no meters.
std::optional<MeterScale> meterScaleOf(const UnitStats& stats, const Rules& rules);

/// Whether any unit of the match keeps meters.
bool hasMeters(const MatchContext& context);

constexpr std::string_view kUnknownAlert = "unknown";

/// What one guard suspects of one enemy, as recorded.
struct Meter {
    /// Over all that the recording leaves open.
    struct Bounds {
        double least = 0;
        double most = 0;
        Alert lowest = Alert::Idle;
        Alert highest = Alert::Idle;

        friend bool operator==(const Bounds&, const Bounds&) = default;
    };
    double value = 0;
    double gain = 0; ///< Points a second, on this tick.
    Alert state = Alert::Idle;
    std::optional<Vec3> lastKnown; ///< For a countersniper, the firing position.
    double lastNearness = 0;
    Tick holdsUntil = 0; ///< The first tick on which it falls.
    Tick roused = 0; ///< When it last left idle.
    Tick barksAt = kNever;
    UnitIndex toldBy = kNoUnit; ///< Whose bark raised it, until it is idle again.
    int furtherShots = 0;

    std::optional<Bounds> bounds; ///< Nothing where that changes neither its value nor its state.

    bool isKnown() const { return !bounds || bounds->lowest == bounds->highest; }
    std::string_view stateName() const { return isKnown() ? nameOf(state) : kUnknownAlert; }

    /// A guard has its target spotted while it is in combat.
    Outcome verdict() const
    {
        if ((bounds ? bounds->lowest : state) == Alert::Combat)
            return Outcome::Passed;
        return bounds && bounds->highest == Alert::Combat ? Outcome::Unknown : Outcome::Failed;
    }

    friend bool operator==(const Meter&, const Meter&) = default;
};

/// Every guard's and countersniper's meters.
class Meters {
public:
    struct Change {
        UnitIndex guard = 0;
        UnitIndex target = 0;
        Meter meter;
        bool ofState = false;
    };

    struct Changes {
        std::vector<std::pair<UnitIndex, UnitIndex>> barks; ///< Who, and about whom.
        std::vector<Change> meters; ///< By guard, then by target.
        std::vector<DueCheck> verdicts; ///< Of each guard that can look, over each enemy that it has had a meter for.
    };

    Changes advance(const TickState& now, std::span<const Gain> gains, const MatchContext& context);

    Meter meter(UnitIndex guard, UnitIndex target) const;

    friend bool operator==(const Meters&, const Meters&) = default;

private:
    using Pair = std::pair<UnitIndex, UnitIndex>;
    using Bank = std::map<Pair, Meter>; ///< Only those that are not empty.

    void forget(const TickState& now);

    Bank m_recorded;
    std::optional<std::array<Bank, 2>> m_bounds; ///< Run on the least and the most gains, while those tell.
};

} // namespace sightline
