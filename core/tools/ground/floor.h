#pragma once

#include "core/world/rays/world.h"

namespace sightline {

/// What a body would stand on at one place.
struct Floor {
    enum class Kind : std::uint8_t { Open, Unknown, OffMap, InSolid, InWater };

    double height = 0;
    std::uint32_t solid = 0; ///< The one that it is in.
    Kind kind = Kind::OffMap;

    bool isOpen() const { return kind == Kind::Open; }
};

/// The size and gait of whoever is to stand on a map, or to cross it.
struct Walker {
    double width = 3.5;
    double height = 2.5;
    double steepest = 0.55; ///< Rise over run.
    bool floats = false;

    static Walker of(UnitClass unitClass, const Dims& dims);
};

/// Where on a map a body can stand: on the terrain, or where there is none, on the lowest floor that solids make.
class Floors {
public:
    Floors(const Map& map, World world, const Walker& walker, Tick tick = 0);

    /// Of the terrain if there is any, and otherwise of all objects.
    const Bounds& bounds() const { return m_bounds; }
    const Walker& walker() const { return m_walker; }

    Floor at(const Vec3& place) const;

    /// Whether the body, at its full width, meets no solid between two places on the floor.
    bool isClear(const Vec3& from, const Vec3& to) const;

    /// Whether no solid is within half its width, so that no part of it would be beyond a wall.
    bool hasRoomAt(const Vec3& foot) const;

private:
    std::optional<Obstacle> solidOn(const Segment& ray, bool ignoreEnclosing = false) const;
    Floor standingOn(const Vec3& foot) const;
    Floor amongSolids(const Vec3& place) const;

    World m_world;
    Walker m_walker;
    Tick m_tick;
    Bounds m_bounds;
    Bounds m_solids;
};

/// Moved sideways, at the same height over the ground. Nothing if that ground is unknown, or it leaves or enters the
/// map.
std::optional<Vec3> slidOver(const World& world, const Vec3& position, const Vec3& offset, Tick tick);

} // namespace sightline
