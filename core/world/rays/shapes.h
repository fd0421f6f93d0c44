#pragma once

#include "core/data/match/input_event.h"
#include "core/data/match/map.h"
#include "core/world/rays/bundle.h"

/// Where a segment is inside a shape. Touching a surface, to within kTolerance, is not being inside.
namespace sightline {

/// A box, or the ellipsoid inside it, ready for ray tests.
class Volume {
public:
    explicit Volume(const Box& box, FoliageShape shape = FoliageShape::Box);

    std::optional<Span> crossing(const Segment& ray) const;
    Crossings crossedBy(const Bundle& bundle) const;
    bool mayHoldAStartOf(const Bundle& bundle) const;

private:
    Vec3 own(const Vec3& vector) const
    {
        return {dot(m_rows[0], vector), dot(m_rows[1], vector), dot(m_rows[2], vector)};
    }

    Vec3 m_center;
    std::array<Vec3, 3> m_rows; ///< From the world to the cube from −1 to 1, shrunk by the tolerance.
    double m_fineness = 0; ///< The most that a metre measures in that cube.
    FoliageShape m_shape;
};

std::optional<Span> crossingOf(const Smoke& smoke, const Segment& ray);
Crossings crossingsOf(const Smoke& smoke, const Bundle& bundle);

struct TriangleHit {
    double share = 0;
    bool leaving = false; ///< Through the back of the triangle, so out of a mesh whose faces look outward.
    bool onEdge = false; ///< It may then only touch the mesh; the triangle's neighbours decide.
};

/// Edges count as part of a triangle, so that no ray slips between two neighbours.
std::optional<TriangleHit> hitOf(const std::array<Vec3, 3>& triangle, const Segment& ray);
/// Those that surely cross it do so far from its edges.
Crossings crossingsOf(const std::array<Vec3, 3>& triangle, const Bundle& bundle);

/// Whether every edge is matched by one that runs the other way, so that the mesh has an inside.
bool isClosed(const Mesh& mesh);

} // namespace sightline
