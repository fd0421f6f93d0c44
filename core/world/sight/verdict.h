#pragma once

#include "core/data/match/clock.h"
#include "core/data/match/teams.h"
#include "core/data/match/unit.h"
#include "core/foundation/math/vec.h"

namespace sightline {

enum class Outcome : std::uint8_t {
    Failed,
    Passed,
    Unknown, ///< The best and the worst case differ. It does not pass.
    Smoked, ///< It failed only because of smoke.
};

/// Passed over unknown over failed.
constexpr int rankOf(Outcome outcome)
{
    return outcome == Outcome::Passed ? 2 : outcome == Outcome::Unknown ? 1 : 0;
}

/// Of two ways of seeing one target. Smoke is the reason only where neither is better.
constexpr Outcome betterOf(Outcome one, Outcome other)
{
    return rankOf(other) > rankOf(one) || (one == Outcome::Failed && other == Outcome::Smoked) ? other : one;
}

/// What holds whichever of the two is true.
constexpr Outcome commonTo(Outcome one, Outcome other)
{
    return one == other ? one : rankOf(one) == rankOf(other) ? Outcome::Failed : Outcome::Unknown;
}

enum class Reason { Proximity, Seen, Unknown, Smoke, Blocked, TooFar, Undetected };
constexpr auto namesOf(Reason)
{
    return std::array{"proximity", "seen", "unknown", "smoke", "blocked", "too-far", "undetected"};
}

/// A contact is a return of radar or sonar, and no sighting.
enum class Visibility : std::uint8_t { Hidden, Spotted, Lingering, Fading, Unknown, Contact };
constexpr auto namesOf(Visibility)
{
    return std::array{"hidden", "spotted", "lingering", "fading", "unknown", "contact"};
}

/// For a look with no contact and no linger.
constexpr Visibility visibilityFor(Outcome outcome)
{
    return std::array{Visibility::Hidden, Visibility::Unknown, Visibility::Spotted}[rankOf(outcome)];
}

/// Whether the team can see the target on its screens.
constexpr bool isShown(Visibility visibility)
{
    return visibility >= Visibility::Spotted && visibility <= Visibility::Fading;
}

/// Whether it certainly cannot.
constexpr bool isUnseen(Visibility visibility)
{
    return visibility == Visibility::Hidden || visibility == Visibility::Contact;
}

/// A team's view of a target, from a sight model that needs no checks and no timers.
struct Sensed {
    Visibility visibility = Visibility::Hidden;
    UnitIndex observer = kNoUnit; ///< Who began that state, or who last had the target.

    friend bool operator==(const Sensed&, const Sensed&) = default;
};

/// What the rays of a check met, as sums of foliage. No camouflage or view range changes it.
struct RayFacts {
    static constexpr double kWallOfFoliage = 1e9; ///< For a ray that crosses too many volumes.

    double leastFailing = kInfinity; ///< Of the rays that did not pass, those behind terrain or solids aside.
    double passing = kInfinity; ///< Of the ray that passed.
    bool leafless = true; ///< None of those rays crossed any foliage, so no rule of foliage changes it either.
};

struct Verdict {
    Outcome outcome = Outcome::Failed;
    bool maybeSmoked = false; ///< Smoke alone hides the target under some readings, and not under others.
    std::uint16_t rays = 0; ///< That the game casts, in order, up to the first that passes.
    RayFacts facts = {};

    /// Whether rays were cast, and terrain or solids blocked them all.
    bool isBlocked() const { return rays > 0 && facts.leastFailing == kInfinity && facts.passing == kInfinity; }
};

/// A check that falls on this tick. Its verdict holds until the pair's next, and then the target lingers.
struct DueCheck {
    UnitIndex observer = 0;
    UnitIndex target = 0;
    std::uint32_t turn = 0; ///< How many checks the pair has had.
    double distance = 0;
    Verdict verdict = {};
};

/// One of a studio's senses checks a pair on this tick. Its verdict holds until that sense's next.
struct SenseCheck {
    UnitIndex observer = 0;
    UnitIndex target = 0;
    Tick last = 0; ///< The tick of its check before; for a first one, the tick before this.
    std::uint8_t sense = 0;
    bool first = false; ///< Since the pair could last not be checked.
    Outcome outcome = Outcome::Failed;
    bool maybeSmoked = false;
    bool news = false; ///< The team may have something to learn from it.
};

/// It holds until the next for that team and target, so a system need report only changes.
struct TeamVerdict {
    TeamIndex team = 0;
    UnitIndex target = 0;
    Sensed sensed;
};

struct Gain {
    struct Rate {
        double points = 0; ///< A second.
        double nearness = 0;

        friend bool operator==(const Rate&, const Rate&) = default;
    };

    UnitIndex guard = 0;
    UnitIndex target = 0;
    Rate recorded;
    /// The least and the most, where the recording leaves it open. A countersniper is listed only then, and its least
    /// is 0 if it may hear nothing at all.
    std::optional<std::array<Rate, 2>> bounds = {};
};

/// What the sight systems report of one tick.
struct TickVerdicts {
    std::vector<DueCheck> checks; ///< By observer, then by target.
    std::vector<DueCheck> overdue; ///< Of earlier ticks, on which they were put off and reported as failed.
    std::vector<TeamVerdict> teams;
    std::vector<Gain> gains;
    std::vector<SenseCheck> senses; ///< By observer, then by target, then by sense.

    /// Keeps the storage.
    void clear()
    {
        checks.clear();
        overdue.clear();
        teams.clear();
        gains.clear();
        senses.clear();
    }
};

} // namespace sightline
