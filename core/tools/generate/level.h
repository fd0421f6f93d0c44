#pragma once

#include "core/foundation/math/random.h"
#include "core/tools/ground/walk_grid.h"

namespace sightline {

/// The part of a user's map on which bots play.
class Level {
public:
    /// Refuses a map with no room to move.
    Level(const Floors& floors, double side, const std::optional<Vec3>& center);

    const WalkGrid& grid() const { return m_grid; }

    /// Round all of its places.
    const Bounds& bounds() const { return m_bounds; }

    Vec3 anyPlace(Random& random) const { return m_grid.placeOf(random.oneOf(m_squares)); }
    Vec3 placeNear(const Vec3& place) const;

    /// The nearest that lies `apart` from all that are `taken`, if the level has room for that.
    Vec3 freePlaceNear(const Vec3& place, std::span<const Vec3> taken, double apart) const;

private:
    WalkGrid m_grid;
    std::vector<std::size_t> m_squares;
    Bounds m_bounds;
};

} // namespace sightline
