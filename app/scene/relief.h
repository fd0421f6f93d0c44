#pragma once

#include "app/scene/triangles.h"

#include <QImage>

namespace sightline {

/// One terrain tile as it is shown. Unknown ground gets a surface drawn across it, marked as unknown.
class Relief {
public:
    /// Colours run from the lowest to the highest of `map`.
    Relief(const TerrainTile& tile, const Bounds& map);

    const TerrainTile& tile() const { return m_tile; }
    const Bounds& bounds() const { return m_bounds; }

    /// Triangles that grow with their distance from the nearest of `interests`.
    void addTriangles(TriangleSink& sink, std::span<const Vec3> interests) const;

    /// Seen from above, north up.
    QImage picture() const;

private:
    struct Patch {
        std::uint32_t column = 0;
        std::uint32_t row = 0;
        std::uint32_t stride = 1;
    };

    struct Look {
        QColor colour;
        Vec3 normal;
        bool known = true;
    };

    void fillUnknown();
    Look lookAt(std::uint32_t column, std::uint32_t row, std::uint32_t stride) const;
    Vec3 pointAt(std::uint32_t column, std::uint32_t row) const;
    Vertex vertexAt(const TriangleSink& sink, std::uint32_t column, std::uint32_t row, std::uint32_t stride) const;
    void addPatch(TriangleSink& sink, const Patch& patch, std::span<const Vec3> interests) const;
    void addLeaf(TriangleSink& sink, const Patch& patch) const;

    TerrainTile m_tile;
    Bounds m_bounds;
    Bounds m_map;
    std::shared_ptr<const HeightGrid> m_shown;
};

} // namespace sightline
