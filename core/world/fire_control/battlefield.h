#pragma once

#include "core/world/fire_control/placings.h"
#include "core/world/sight/sight_line.h"
#include "core/world/state/match_context.h"

namespace sightline {

/// What stopped a beam or a shell.
struct Surface {
    enum class Kind : std::uint8_t { Nothing, Terrain, Water, Solid, Vehicle };
    Kind kind = Kind::Nothing;
    std::uint32_t index = 0; ///< Of the solid or the unit.

    UnitIndex unit() const { return kind == Kind::Vehicle ? index : kNoUnit; }
    /// An id, "terrain" or "water"; empty for nothing.
    std::string id(const Match& match) const;

    friend bool operator==(const Surface&, const Surface&) = default;
};

struct Strike {
    Surface surface;
    double share = 1;

    void keepNearer(const Surface& other, double otherShare)
    {
        if (surface.kind == Surface::Kind::Nothing || otherShare < share)
            *this = {other, otherShare};
    }
};

/// Where along the ray it enters the hull or the turret.
inline std::optional<double> armourHit(const Body& body, const Pose& pose, const Segment& ray)
{
    return Placing().armourHit(body, pose, ray);
}

/// The world and the vehicles on one tick, as fire control sees them.
struct Battlefield {
    const Match& match;
    Surroundings surroundings;
    const MatchContext& context;
    const Teams& teams;
    std::span<const UnitState> unitStates;
    std::span<const std::optional<Pose>> before; ///< A tick earlier.
    Placings& placings;
    double leadKept = 0; ///< The share of the smoothed velocity that outlasts a tick.

    const UnitStats& statsOf(UnitIndex unit) const { return context.statsOf(unitStates[unit]); }
    const Rules& rules() const { return surroundings.rules; }
    Tick tick() const { return surroundings.tick; }
    Tick after(double seconds) const { return tick() + match.clock().ticks(seconds); }
    double tickSeconds() const { return match.clock().seconds(1); }

    Vec3 pivotOf(UnitIndex unit) const;
    const Basis& hullOf(UnitIndex unit) const { return placings.ofUnit[unit].hull(unitStates[unit].pose.hull); }
    Vec3 middleOf(UnitIndex unit) const
    {
        return placings.ofUnit[unit].middle(statsOf(unit).body, unitStates[unit].pose);
    }
    /// How far it has moved since the tick before.
    Vec3 stepOf(UnitIndex unit) const;
    Vec3 velocityOf(UnitIndex unit) const { return stepOf(unit) / tickSeconds(); }

    /// The nearest vehicle on a ray that is flown from one share of this tick to another; a beam takes no time.
    void strikeVehicles(const Segment& ray, UnitIndex own, const Span& during, Strike& strike) const;
    void strikeWater(const Segment& ray, Strike& strike) const;
    /// Where the vehicles are during this tick, in their order.
    const CylinderTree& vehicles() const;

    /// The living enemy nearest to a line, if one is near enough to have been meant.
    UnitIndex enemyAlong(UnitIndex own, const Vec3& from, const Vec3& direction) const;
};

Surface surfaceOf(const Obstacle& obstacle);

} // namespace sightline
