#pragma once

#include "core/match/map.h"
#include "core/world/bundle.h"

namespace sightline {

enum class OverGround { Clear, Unsure, Under };

/// A terrain tile in floats. It answers only where the exact test is certain to agree.
class QuickGround {
public:
    explicit QuickGround(const TerrainTile& tile);

    struct Passage {
        OverGround verdict = OverGround::Clear; ///< Clear also says that all of the ground is known.
        double share = 0; ///< Where the ray is deepest.
    };
    Passage passageOf(const Segment& ray) const;
    /// The rays that are under the ground at this share of their way.
    RayMask buried(const Bundle& bundle, double share) const;

private:
    wide::Ground ground() const { return {m_heights.data(), m_columns, m_rows}; }
    /// Whether a float places a point this far off the tile to within a hundredth of a cell.
    bool resolvesCells(double reach) const { return reach * m_perCell + m_columns + m_rows < 25'000; }
    /// In samples of m_heights, and over the lowest ground.
    Vec3 own(const Vec3& point) const;
    float heightAt(const Vec3& own) const;
    /// For rays within `reach` metres of a point at this height over the lowest ground.
    float marginFor(double reach, double height) const;
    void hideUnknown(const HeightGrid& grid);

    Vec3 m_origin; ///< Its height is that of the lowest ground.
    double m_perCell;
    std::int32_t m_columns;
    std::int32_t m_rows;
    std::vector<float> m_heights;
    double m_steepest = 0; ///< From one sample to the next.
    double m_relief = 0;
};

} // namespace sightline
