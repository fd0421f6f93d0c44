#pragma once

#include "core/data/match/map.h"

#include <functional>

namespace sightline {

/// A square of ground from `origin`, with heights kept to a centimetre.
inline TerrainTile tileOf(std::string id, const Vec3& origin, double side, double cell,
    const std::function<double(double x, double y)>& height)
{
    auto grid = std::make_shared<HeightGrid>();
    grid->columns = grid->rows = static_cast<std::uint32_t>(std::ceil(side / cell)) + 1;
    for (std::uint32_t row = 0; row < grid->rows; ++row) {
        for (std::uint32_t column = 0; column < grid->columns; ++column)
            grid->values.push_back(std::round(height(origin.x + column * cell, origin.y + row * cell) * 100) / 100);
    }
    return {{std::move(id), 0, {}}, origin, cell, grid, {}};
}

/// A box that stands on a place.
inline Solid blockOn(std::string id, const Vec3& place, const Vec3& size)
{
    return {{std::move(id), 0, {}}, Box::turned(place + Vec3{0, 0, size.z / 2}, size), {}, false, {}};
}

inline Foliage plantOn(std::string id, FoliageKind kind, const Vec3& place, const Vec3& size)
{
    return {{std::move(id), 0, {}}, kind, FoliageShape::Ellipsoid, Box::turned(place + Vec3{0, 0, size.z * 0.45}, size),
        {}};
}

inline Unit unitOf(UnitClass unitClass, std::string_view callsign, UnitIndex number, std::string team, double viewRange)
{
    Unit unit;
    unit.id = fmt::format("u{}", number + 1);
    unit.name = fmt::format("{}-{}", callsign, number + 1);
    unit.vehicleType = fmt::format("generated {}", nameOf(unitClass));
    unit.unitClass = unitClass;
    unit.team = std::move(team);
    unit.viewRange = viewRange;
    unit.camo = 0;
    return unit;
}

} // namespace sightline
