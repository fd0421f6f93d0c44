#include "core/tools/generate/drivable.h"

namespace sightline {
namespace {

constexpr double kSteepestDrive = 0.55; ///< Rise over run: about 29°.

/// Half the diagonal of the largest hull, and the most by which the mesh's edges stray from these cells' centres.
constexpr double kHullClearance = 4 + 2.4;

} // namespace

DrivableGrid::DrivableGrid(const Vec3& corner, const DryGround& ground, std::span<const Solid> solids)
    : m_corner(corner)
    , m_open(std::size_t{kSide} * kSide)
{
    // The border repeats the edge, so that it does not matter whether the next tile exists yet.
    const auto inside = [](int index) { return std::clamp(index, 0, kCells - 1); };
    std::vector<double> heights(m_open.size());
    for (int row = -kBorder; row < kCells + kBorder; ++row) {
        for (int column = -kBorder; column < kCells + kBorder; ++column) {
            const Vec3 place = centerOf(inside(column), inside(row));
            heights[indexOf(column, row)] = ground(place.x, place.y);
        }
    }
    for (int row = -kBorder; row < kCells + kBorder; ++row) {
        for (int column = -kBorder; column < kCells + kBorder; ++column) {
            const auto height
                = [&](int east, int north) { return heights[indexOf(inside(column) + east, inside(row) + north)]; };
            const Vec3 slope
                = Vec3{height(2, 0) - height(-2, 0), height(0, 2) - height(0, -2), 0 * height(0, 0)} / (4 * kCell);
            m_open[indexOf(column, row)] = length(slope) <= kSteepestDrive; // Never so where any height is NaN.
        }
    }
    for (const Solid& solid : solids) {
        if (!solid.mesh) {
            keepClearOf(solid.box.bounds(), heights);
            continue;
        }
        for (const auto& triangle : solid.mesh->triangles) {
            Bounds bounds;
            for (const std::uint32_t vertex : triangle)
                bounds.add(solid.mesh->vertices[vertex]);
            keepClearOf(bounds, heights);
        }
    }
}

void DrivableGrid::keepClearOf(const Bounds& obstacle, const std::vector<double>& heights)
{
    constexpr double kBelowHull = -1.5; // Ground beside an obstacle may be this much higher than under it.
    constexpr double kAboveTurret = 5;
    const Bounds reach = obstacle.padded(kHullClearance);
    const auto cellOf = [](double offset) {
        return static_cast<int>(std::clamp<double>(std::floor(offset / kCell), -kBorder, kCells + kBorder - 1));
    };
    for (int row = cellOf(reach.low.y - m_corner.y); row <= cellOf(reach.high.y - m_corner.y); ++row) {
        for (int column = cellOf(reach.low.x - m_corner.x); column <= cellOf(reach.high.x - m_corner.x); ++column) {
            const Vec3 place = centerOf(column, row);
            const Vec3 nearest{std::clamp(place.x, obstacle.low.x, obstacle.high.x),
                std::clamp(place.y, obstacle.low.y, obstacle.high.y), 0};
            const double ground = heights[indexOf(column, row)];
            if (groundDistance(place, nearest) <= kHullClearance && obstacle.high.z > ground + kBelowHull
                && obstacle.low.z < ground + kAboveTurret)
                m_open[indexOf(column, row)] = false;
        }
    }
}

} // namespace sightline
