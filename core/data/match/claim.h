#pragma once

#include "core/data/match/clock.h"
#include "core/data/match/unit.h"

namespace sightline {

enum class ClaimKind { Check, Team, Alert, Impact };
constexpr auto namesOf(ClaimKind)
{
    return std::array{"check", "team", "alert", "impact"};
}

/// One of the game's own rays.
struct ClaimedRay {
    Vec3 from;
    Vec3 to;
    bool open = false;
};

/// What the server decided. It is shown beside our result and never mixed into it.
struct Claim {
    Tick tick = 0;
    ClaimKind means = ClaimKind::Check;
    UnitIndex target = kNoUnit;
    UnitIndex observer = kNoUnit;
    std::string team;
    bool spotted = true;
    double slack = 0; ///< Seconds by which the tick may be off.
    std::string state;
    std::optional<Vec3> position;
    JsonText terms;
    std::vector<ClaimedRay> rays;
    std::optional<double> warnedAfter; ///< For one that is inferred from a warning to the target, such as Sixth Sense.
    JsonText extra;
};

/// A verdict that somebody has settled, and that a change of rules must not reverse unnoticed.
struct Expectation {
    Tick tick = 0;
    UnitIndex observer = kNoUnit;
    UnitIndex target = kNoUnit;
    bool spotted = true;
    std::string note;
    JsonText extra;
};

} // namespace sightline
