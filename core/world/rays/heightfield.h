#pragma once

#include "core/data/match/map.h"

namespace sightline {

/// What a segment meets on one tile, as shares of its length.
struct GroundTrace {
    std::optional<double> hit; ///< Where it first goes under the ground.
    std::optional<double> unknown; ///< Where, before that, it first passes over unknown ground.
};

/// One terrain tile under a pyramid of greatest heights, which lets a ray skip the ground that it clears.
class Heightfield {
public:
    explicit Heightfield(const TerrainTile& tile);

    GroundTrace trace(const Segment& ray) const;

    bool hasUnknownGround() const;
    bool covers(double x, double y) const;

    /// The height at a place that the tile covers; NaN where it is unknown.
    double heightAt(double x, double y) const;

private:
    struct Node {
        float top = -std::numeric_limits<float>::infinity();
        bool unknown = false;
    };

    struct Level {
        std::uint32_t columns = 0;
        std::uint32_t rows = 0;
        std::vector<Node> nodes;
    };

    class Walk;

    /// On the plane of one of a cell's two triangles. `east` and `north` run from 0 to 1 across the cell.
    double planeHeight(std::uint32_t column, std::uint32_t row, bool southEast, double east, double north) const;
    Level finestLevel() const;

    Vec3 m_origin;
    double m_cell;
    std::shared_ptr<const HeightGrid> m_grid;
    std::vector<Level> m_levels; ///< Level n has a node for each square of 2^(n + 1) cells a side.
};

} // namespace sightline
