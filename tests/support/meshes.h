#pragma once

#include "core/data/match/map.h"

namespace sightline {

/// A tile's triangles, with those that have an unknown corner.
inline Mesh surfaceOf(const TerrainTile& tile)
{
    const HeightGrid& grid = *tile.heights;
    Mesh mesh;
    for (std::uint32_t row = 0; row < grid.rows; ++row) {
        for (std::uint32_t column = 0; column < grid.columns; ++column) {
            const auto here = static_cast<std::uint32_t>(mesh.vertices.size());
            mesh.vertices.push_back(
                flat(tile.origin) + Vec3{column * tile.cell, row * tile.cell, grid.at(column, row)});
            if (column + 1 == grid.columns || row + 1 == grid.rows)
                continue;
            mesh.triangles.push_back({here, here + 1, here + grid.columns + 1});
            mesh.triangles.push_back({here, here + grid.columns + 1, here + grid.columns});
        }
    }
    return mesh;
}

/// A closed mesh whose faces look outward, each cut into `panels` by `panels` pairs of triangles.
inline Mesh surfaceOf(const Box& box, std::uint32_t panels)
{
    Mesh mesh;
    for (std::size_t face = 0; face < 6; ++face) {
        const double side = face < 3 ? 1 : -1;
        const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
        for (std::uint32_t index = 0; index < (panels + 1) * (panels + 1); ++index) {
            const auto [row, column] = std::pair(index / (panels + 1), index % (panels + 1));
            std::array<double, 3> own{};
            own[face % 3] = side;
            own[(face + 1) % 3] = side * (2.0 * column - panels) / panels;
            own[(face + 2) % 3] = (2.0 * row - panels) / panels;
            mesh.vertices.push_back(box.at({own[0], own[1], own[2]}));
            if (const std::uint32_t here = first + index; column < panels && row < panels)
                mesh.triangles.insert(mesh.triangles.end(),
                    {{here, here + 1, here + panels + 2}, {here, here + panels + 2, here + panels + 1}});
        }
    }
    return mesh;
}

/// As a studio would export it: the ground and each solid as a mesh, with no heightmap and no box.
inline Map asMeshes(Map map, std::uint32_t panels)
{
    for (Solid& solid : map.solids) {
        if (!solid.mesh)
            solid.mesh = std::make_shared<Mesh>(surfaceOf(solid.box, panels));
    }
    for (const TerrainTile& tile : std::exchange(map.terrain, {})) {
        Mesh ground = surfaceOf(tile);
        std::erase_if(ground.triangles, [&](const auto& corners) {
            return std::ranges::any_of(
                corners, [&](std::uint32_t corner) { return std::isnan(ground.vertices[corner].z); });
        });
        for (Vec3& vertex : ground.vertices)
            vertex.z = std::isnan(vertex.z) ? 0 : vertex.z;
        Solid& solid = map.solids.emplace_back();
        solid.id = tile.id;
        solid.mesh = std::make_shared<Mesh>(std::move(ground));
    }
    return map;
}

} // namespace sightline
