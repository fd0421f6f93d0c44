#pragma once

#include "core/data/match/unit.h"

namespace sightline {

enum class Outcome : std::uint8_t {
    Failed,
    Passed,
    Unknown, ///< The best and the worst case differ. It does not pass.
    Smoked, ///< It failed only because of smoke.
};

enum class Reason { Proximity, Seen, Unknown, Smoke, Blocked, TooFar };
constexpr auto namesOf(Reason)
{
    return std::array{"proximity", "seen", "unknown", "smoke", "blocked", "too-far"};
}

/// A contact is a return of radar or sonar, and no sighting.
enum class Visibility : std::uint8_t { Hidden, Spotted, Lingering, Fading, Unknown, Contact };
constexpr auto namesOf(Visibility)
{
    return std::array{"hidden", "spotted", "lingering", "fading", "unknown", "contact"};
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

} // namespace sightline
