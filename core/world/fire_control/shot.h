#pragma once

#include "core/world/fire_control/gun.h"

namespace sightline {

/// How a shell's flight ended.
struct Landing {
    UnitIndex shooter = kNoUnit;
    int number = 0;
    Tick tick = 0; ///< The first at or after it.
    double seconds = 0; ///< In flight.
    Vec3 position;
    Surface surface; ///< Nothing for a shell that was lost.
    bool uncertain = false; ///< It passed over unknown ground or through a bounding box.
};

/// One pull of the trigger, or one recorded shell.
struct Shot {
    Tick tick = 0;
    UnitIndex shooter = kNoUnit;
    int number = 0; ///< Among the shooter's shots, from 1; 0 if it was refused.
    std::vector<Gate> refusals = {};
    std::shared_ptr<const Gun> gun = {}; ///< As the trigger found it; null for a recorded shell.
    Flight flight = {};
    Vec3 bore = {}; ///< Before dispersion.
    double gravity = 0;

    UnitIndex target = kNoUnit; ///< The one that was most likely meant.
    Conduct targetConduct = {};
    Pose targetPose = {};
    Vec3 targetVelocity = {};
    std::optional<Landing> landing = {};

    bool refused() const { return !refusals.empty(); }
    Ballistics ballistics(const Rules& rules) const
    {
        return gun ? Ballistics(rules, gun->round) : Ballistics(length(flight.velocity), gravity);
    }
    void meanFor(UnitIndex unit, const Battlefield& field);
};

/// A shell in the air.
struct Shell {
    UnitIndex shooter = kNoUnit;
    int number = 0;
    std::optional<Round> round;
    double gravity = 0;
    Flight flight;
    Tick fired = 0;
    double floor = 0; ///< Under this height there is nothing left to hit.
    bool uncertain = false;

    explicit Shell(const Shot& shot, const Battlefield& field);
    /// From the tick before to this one.
    std::optional<Landing> fly(const Battlefield& field);

    friend bool operator==(const Shell&, const Shell&) = default;
};

/// Something that fire control did or would not do, other than a shot.
struct GunNotice {
    enum class Kind : std::uint8_t { Lased, Ignored, Grenades, Override, TrackingLost, NoReturn };
    Kind kind = Kind::Ignored;
    UnitIndex unit = kNoUnit;
    UnitIndex other = kNoUnit;
    std::optional<double> bearing = {};
    std::string detail = {};
};

/// Where a gunner has turned a turret and a gun that the recording does not place.
struct TurretAngles {
    UnitIndex unit = kNoUnit;
    double turret = 0;
    double gun = 0;
};

/// What fire control did on one tick. It reaches sight only through the first three.
struct GunTick {
    std::vector<UnitIndex> fired; ///< Once for each shot, recorded or recomputed.
    std::vector<Smoke> thrown;
    std::vector<TurretAngles> turrets;
    std::vector<Shot> shots;
    std::vector<Landing> landings;
    std::vector<GunNotice> notices;
};

} // namespace sightline
