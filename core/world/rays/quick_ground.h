#pragma once

#include "core/data/match/map.h"
#include "core/world/rays/bundle.h"
#include "core/world/rays/wide/ground.h"

namespace sightline {

enum class Passing { Clear, Unsure, Blocked };

/// How a ray passes the terrain, and any meshes.
struct RayPassage {
    Passing verdict = Passing::Clear;
    bool overUnknown = false; ///< For certain. Without it, Clear also says that all of the ground is known.
    double share = 0; ///< Where it is under the ground.
};

/// A terrain tile in floats. It answers only where the exact test is certain to agree.
class QuickGround {
public:
    /// `bounds` are the tile's.
    QuickGround(const TerrainTile& tile, const Bounds& bounds);

    /// `size` is that of the ray's corridor. With `stopAtDoubt`, a ray over unknown ground is left Unsure.
    RayPassage passageOf(const Segment& ray, double size, bool stopAtDoubt = false) const;

    /// The rays that are under the ground at this share of their way.
    RayMask buried(const Bundle& bundle, double share) const;

private:
    wide::Ground ground() const { return {m_heights.data(), m_columns, m_rows}; }

    /// Whether floats place the rays of a corridor of this size to within a hundredth of a cell.
    bool resolvesCells(double size) const { return floatSlack(size) * m_perCell + 4e-6 * (m_columns + m_rows) < 0.1; }

    /// In samples of m_heights, and over the lowest ground.
    Vec3 own(const Vec3& point) const;
    float heightAt(const Vec3& own) const;

    /// For rays within `reach` metres of a point at this height over the lowest ground.
    float marginFor(double reach, double height) const;

    wide::Lowest lowestOf(const Segment& own) const;
    std::uint32_t roofOver(std::int32_t west, std::int32_t south) const;
    void raiseRoofs();
    void hideUnknown(const HeightGrid& grid);

    Vec3 m_origin; ///< Its height is that of the lowest ground.
    double m_perCell;
    std::int32_t m_columns;
    std::int32_t m_rows;
    std::vector<float> m_heights;
    double m_steepest = 0; ///< From one sample to the next.
    double m_relief = 0;

    std::int32_t m_roofSide; ///< In cells; even.
    wide::Roofs m_roofScale{};
    std::vector<std::uint32_t> m_roofs;
};

} // namespace sightline
