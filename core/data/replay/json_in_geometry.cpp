#include "core/data/replay/json_in.h"

namespace sightline {

void JsonIn::geometry(Box& box)
{
    need("center", box.center);
    std::vector<Vec3> axes;
    if (may("axes", axes)) {
        if (axes.size() != box.axes.size())
            refuse("\"axes\" must be three half-edge vectors");
        std::ranges::copy(axes, box.axes.begin());
        return;
    }
    Vec3 size;
    need("size", size);
    if (m_context.axes == Axes::Godot)
        size.y = -size.y; // A size has no direction, though Godot's forward is negative.
    if (std::min({size.x, size.y, size.z}) < 0)
        refuse("\"size\" must not be negative");
    box = Box::turned(box.center, size, orientation());
}

HeightGrid JsonIn::heightsOf(const Field& field) const
{
    HeightGrid grid;
    for (const Element row : arrayOf(field)) {
        if (!row.is_array())
            refuse("\"heights\" must be a list of rows, each a list of numbers");
        for (const Element height : arrayOf({field.name, row}))
            grid.values.push_back(
                height.is_null() ? std::nan("") : lengthFromEngine(m_context.axes, numberOf({field.name, height})));
        const std::size_t width = grid.values.size() - std::size_t{grid.rows} * grid.columns;
        if (++grid.rows == 1)
            grid.columns = static_cast<std::uint32_t>(width);
        if (width != grid.columns)
            refuse("row {} of \"heights\" has {} values, but the first has {}", grid.rows, width, grid.columns);
    }
    return grid;
}

MapFile JsonIn::mapFile(const std::string& file, MapOptions options)
{
    may("mapAxes", options.axes.emplace(parseName<MapAxes>(nameOf(m_context.axes), "axes")));
    if (!m_context.readMapFile)
        refuse("\"file\" cannot be used here; put the geometry in the record");
    return m_context.readMapFile(file, options);
}

void JsonIn::geometry(TerrainTile& tile)
{
    if (const auto origin = take("origin")) {
        const auto [first, second] = numbersOf<2>({"origin", *origin});
        tile.origin = groundFromEngine(m_context.axes, first, second);
    }
    std::string file;
    if (!may("file", file)) {
        need("cell", tile.cell, Quantity::PositiveLength);
        const auto heights = take("heights");
        if (!heights)
            refuseMissing("heights");
        tile.heights = std::make_shared<HeightGrid>(heightsOf({"heights", *heights}));
        return;
    }
    MapOptions options;
    may("cell", options.cell, Quantity::PositiveLength);
    may("flip", options.flip);
    if (has("byteOrder"))
        may("byteOrder", options.byteOrder.emplace());
    options.origin = tile.origin;
    if (const auto heights = take("heights")) {
        const auto [low, high] = numbersOf<2>({"heights", *heights});
        options.heights = {lengthFromEngine(m_context.axes, low), lengthFromEngine(m_context.axes, high)};
    }
    m_restOfFile = mapFile(file, options);
    std::vector<TerrainTile>& tiles = m_restOfFile.terrain;
    if (tiles.empty())
        refuse("\"{}\" is not a heightmap", file);
    tile.origin = tiles[0].origin;
    tile.cell = tiles[0].cell;
    tile.heights = tiles[0].heights;
    tiles.erase(tiles.begin());
    for (TerrainTile& seam : tiles)
        seam.appears = tile.appears;
}

void JsonIn::geometry(Solid& solid)
{
    if (std::string file; may("file", file))
        return meshFromFile(file, solid);
    if (!has("vertices"))
        return geometry(solid.box);
    Mesh mesh;
    need("vertices", mesh.vertices);
    need("triangles", mesh.triangles);
    Vec3 center;
    may("center", center);
    const Basis turn = orientation();
    for (Vec3& vertex : mesh.vertices)
        vertex = center + turn(vertex);
    if (m_context.axes == Axes::Unreal || m_context.axes == Axes::Unity) {
        for (auto& triangle : mesh.triangles)
            std::swap(triangle[1], triangle[2]); // Left-handed axes mirror the winding.
    }
    solid.mesh = std::make_shared<Mesh>(std::move(mesh));
}

void JsonIn::meshFromFile(const std::string& file, Solid& solid)
{
    MapOptions options;
    if (!may("center", options.origin))
        may("pos", options.origin);
    options.turn = attitude();
    take("vertices"); // The file supersedes them, and they would clash with its own once exported.
    take("triangles");
    may("up", options.up);
    may("scale", options.scale, Quantity::NonNegative);
    may("foliage", options.foliageWords);
    may("leaveOut", options.leftOutWords);
    m_restOfFile = mapFile(file, options);
    if (!m_restOfFile.terrain.empty())
        refuse("\"{}\" is not a mesh", file);
    Mesh whole;
    for (const Solid& part : std::exchange(m_restOfFile.solids, {})) {
        const auto first = static_cast<std::uint32_t>(whole.vertices.size());
        whole.vertices.insert(whole.vertices.end(), part.mesh->vertices.begin(), part.mesh->vertices.end());
        for (const auto& [a, b, c] : part.mesh->triangles)
            whole.triangles.push_back({first + a, first + b, first + c});
    }
    solid.mesh = std::make_shared<Mesh>(std::move(whole));
    for (Foliage& foliage : m_restOfFile.foliage) {
        foliage.appears = solid.appears;
        foliage.tags = solid.tags;
    }
}

} // namespace sightline
