#pragma once

#include "core/world/units/unit_stats.h"

namespace sightline {

/// A unit is unsure while a doubt leaves all of it open. It is drawn as recorded, and has no verdicts.
enum class Presence : std::uint8_t { NotYet, Active, Asleep, Absent, Unsure, Destroyed };
constexpr auto namesOf(Presence)
{
    return std::array{"not-yet", "active", "asleep", "absent", "unsure", "destroyed"};
}

constexpr bool isCheckable(Presence presence)
{
    return presence == Presence::Active || presence == Presence::Asleep;
}

/// An index into MatchContext's table of figures and points.
using StatsIndex = std::uint32_t;

/// All that a unit's camouflage and view range can depend on. The re-run cache keeps this much with each check.
struct Conduct {
    double movementPenalty = 0;
    StatsIndex stats = 0;
    int shotsInString = 0; ///< 0 once the firing window has closed.
    UnitIndex designatedBy = kNoUnit;
    bool still = true;
    bool burning = false;

    bool firedRecently() const { return shotsInString > 0; }

    friend bool operator==(const Conduct&, const Conduct&) = default;
};

/// How one unit stands on one tick.
struct UnitState : Conduct {
    Presence presence = Presence::NotYet;
    bool placed = false; ///< The pose is this tick's. Wrecks can be placed too.
    Pose pose; ///< The latest known.
    double speed = 0;
    bool hasFired = false;
    bool silent = false; ///< Its recorded sounds are left out, to ask "what if?".
    Tick lastShot = 0;
    Tick lastDesignation = 0;
    Tick destroyedAt = 0;

    bool canBeChecked() const { return isCheckable(presence); }
    bool canCheck() const { return presence == Presence::Active; }

    /// The same, under rules by which a destroyed unit still sees through so many ticks more.
    bool looksWithin(Tick outlives, Tick tick) const
    {
        return canCheck() || (presence == Presence::Destroyed && placed && tick <= destroyedAt + outlives);
    }

    friend bool operator==(const UnitState&, const UnitState&) = default;
};

/// One side of a check.
struct Actor {
    const UnitStats& stats;
    const UnitState& state;
    double viewFactor = 1; ///< These two are what modifiers do in this check.
    double addedCamouflage = 0;

    const Vec3& position() const { return state.pose.position; }
    const Loadout& loadout() const { return state.still ? stats.whenStill : stats.whenMoving; }

    /// The view range that a base figure gives, with equipment, handicap and modifiers.
    double viewRangeFrom(double base) const
    {
        return base * std::max(0.0, 1 + loadout().viewRange) * (1 - stats.handicap.viewRange) * viewFactor;
    }
};

} // namespace sightline
