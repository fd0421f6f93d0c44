#pragma once

#include "core/data/match/map.h"
#include "core/tools/generate/spawner.h"

#include <span>

namespace sightline {

/// Where on a tile, and a little way round it, a vehicle's centre may be.
class DrivableGrid {
public:
    static constexpr int kCells = 512; ///< Across the tile.
    static constexpr int kBorder = 3;
    static constexpr double kCell = kTileSide / kCells;

    DrivableGrid(const Vec3& corner, const DryGround& ground, std::span<const Solid> solids);

    /// From −kBorder up to kCells + kBorder.
    bool at(int column, int row) const { return m_open[indexOf(column, row)]; }

private:
    static constexpr int kSide = kCells + 2 * kBorder;

    static std::size_t indexOf(int column, int row)
    {
        return static_cast<std::size_t>(row + kBorder) * kSide + column + kBorder;
    }

    Vec3 centerOf(int column, int row) const { return m_corner + Vec3{column + 0.5, row + 0.5, 0} * kCell; }
    void keepClearOf(const Bounds& obstacle, const std::vector<double>& heights);

    Vec3 m_corner;
    std::vector<bool> m_open;
};

} // namespace sightline
