#pragma once

#include "core/world/fire_control/rangefinder.h"
#include "core/world/fire_control/solution.h"
#include "core/world/fire_control/tracker.h"

namespace sightline {

/// What refuses a trigger.
enum class Gate { NotLaid, NotLoaded, NoCrew, Hull };
constexpr auto namesOf(Gate)
{
    return std::array{"not-laid", "not-loaded", "no-crew", "hull"};
}

/// Turret and barrel against the hull, in degrees.
struct Laying {
    double turret = 0;
    double elevation = 0;

    /// Onto a direction in the world.
    static Laying toward(const Vec3& direction, const Basis& hull);
    Vec3 direction(const Basis& hull) const { return hull(directionOf(turret, elevation)); }

    friend bool operator==(const Laying&, const Laying&) = default;
};

/// The main gun's loading, and the machine guns' pace.
struct Breech {
    Round chambered = Round::Apfsds;
    Tick loadingSince = 0;
    Tick loadedAt = 0;
    Tick machineGunAt = 0;
    int firedFromMagazine = 0;
    int reloads = 0;
    bool atLoadingAngle = false; ///< Until it is loaded.
    bool loaderOut = false;

    bool isReady(Round round, Tick tick) const { return tick >= (isMainGun(round) ? loadedAt : machineGunAt); }
    /// Of the main gun, from 0 to 1.
    double loadedShare(Tick tick) const
    {
        return tick < loadedAt ? static_cast<double>(tick - loadingSince) / (loadedAt - loadingSince) : 1;
    }
    void reload(const Weapon& weapon, const Battlefield& field);
    void fire(Round round, const Weapon& weapon, const Battlefield& field);

    friend bool operator==(const Breech&, const Breech&) = default;
};

/// One vehicle's fire control, from tick to tick.
struct Gun {
    bool started = false; ///< It has had a pose.
    bool manned = false; ///< It has had an input. Until then the turret rides with the hull.
    bool aimed = false;
    bool sightBroken = false;
    bool gunnerOut = false;
    FcsMode mode = FcsMode::Semi;
    Round round = Round::Apfsds;
    LaserWarning warning = LaserWarning::Warn;
    double zoom = 1;

    Reticle reticle;
    std::optional<RangeReading> reading; ///< The latest that returned.
    std::optional<double> handRange; ///< It holds until a lase returns.
    std::optional<Tick> lostLase; ///< The latest lase, if it got no return.
    UnitIndex lit = kNoUnit; ///< On whom the continuous beam lies.
    Tracker tracker;
    Sighted sighted;
    bool moving = false; ///< `sighted` is of the tick before, so that the reticle's motion can be measured from it.
    bool resting = false; ///< Nothing will change until it has an input or its hull moves.
    Solution solution;
    Laying commanded;
    Laying actual;
    Breech breech;

    struct Beam {
        Tick tick = 0;
        double bearing = 0; ///< Toward its source.

        friend bool operator==(const Beam&, const Beam&) = default;
    };
    std::optional<Beam> beam;
    int salvosThrown = 0;
    Tick screenedUntil = 0;

    int shots = 0;
    std::optional<Tick> loneTrigger; ///< A shot of which no fire record has come yet, and the other way round.
    std::optional<Tick> loneRecord;

    double range(const Rules& rules) const
    {
        return handRange.value_or(reading ? reading->range : rules.laser.firstRange);
    }
    double magnification(const Rules& rules) const
    {
        return std::clamp(zoom, 1.0, sightBroken ? rules.fcs.brokenZoom : rules.fcs.maxZoom);
    }
    bool isLaid(const Rules& rules) const
    {
        return round == Round::Roof
            || atMost(std::abs(turnBetween(actual.turret, commanded.turret)), rules.fcs.laidWithin);
    }
    /// Where the selected weapon points. The roof gun has a mount of its own, which is never late.
    Vec3 bore(const Basis& hull) const { return (round == Round::Roof ? commanded : actual).direction(hull); }
    std::vector<Gate> gates(const Actor& vehicle, const Rules& rules, Tick tick) const;

    void suffer(DamagedPart part);
    using Lone = std::optional<Tick> Gun::*;
    /// Counts a trigger or a fire record, unless one of the other kind has just been. Returns whether it had.
    bool countShot(Lone own, Lone other, const Battlefield& field);

    friend bool operator==(const Gun&, const Gun&) = default;
};

} // namespace sightline
