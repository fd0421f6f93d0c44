#include "app/scene/relief.h"

#include "app/scene/theme.h"
#include "core/foundation/math/random.h"

namespace sightline {
namespace {

constexpr std::uint32_t kPatchCells = 16;

} // namespace

Relief::Relief(const TerrainTile& tile, const Bounds& map)
    : m_tile(tile)
    , m_bounds(tile.bounds())
    , m_map(map)
    , m_shown(tile.heights)
{
    if (std::ranges::any_of(m_shown->values, [](double height) { return std::isnan(height); }))
        fillUnknown();
}

/// Spreads known heights outward, then smooths what was spread.
void Relief::fillUnknown()
{
    HeightGrid grid = *m_tile.heights;
    const auto forNeighbours = [&](std::size_t index, const auto& visit) {
        const std::size_t column = index % grid.columns;
        for (const std::size_t next : {column > 0 ? index - 1 : index, column + 1 < grid.columns ? index + 1 : index,
                 index >= grid.columns ? index - grid.columns : index,
                 index + grid.columns < grid.values.size() ? index + grid.columns : index})
            visit(next);
    };
    std::vector<std::size_t> order;
    for (std::size_t index = 0; index < grid.values.size(); ++index) {
        if (!std::isnan(grid.values[index]))
            order.push_back(index);
    }
    const std::size_t known = order.size();
    if (known == 0)
        std::ranges::fill(grid.values, 0);
    for (std::size_t done = 0; done < order.size(); ++done) {
        forNeighbours(order[done], [&](std::size_t next) {
            if (std::isnan(grid.values[next])) {
                grid.values[next] = grid.values[order[done]];
                order.push_back(next);
            }
        });
    }
    for (int pass = 0; pass < 12; ++pass) {
        for (const std::size_t index : std::span(order).subspan(known)) {
            double sum = 0;
            forNeighbours(index, [&](std::size_t next) { sum += grid.values[next]; });
            grid.values[index] = sum / 4;
        }
    }
    m_shown = std::make_shared<HeightGrid>(std::move(grid));
}

Vec3 Relief::pointAt(std::uint32_t column, std::uint32_t row) const
{
    column = std::min(column, m_shown->columns - 1);
    row = std::min(row, m_shown->rows - 1);
    return m_tile.origin + Vec3{column * m_tile.cell, row * m_tile.cell, m_shown->at(column, row)};
}

Relief::Look Relief::lookAt(std::uint32_t column, std::uint32_t row, std::uint32_t stride) const
{
    column = std::min(column, m_shown->columns - 1);
    row = std::min(row, m_shown->rows - 1);
    const Vec3 east = pointAt(column + stride, row) - pointAt(column - std::min(column, stride), row);
    const Vec3 north = pointAt(column, row + stride) - pointAt(column, row - std::min(row, stride));
    constexpr double kSlopeEmphasis = 2.4; // Crests that hide a tank are only a metre or two high.
    const Vec3 normal = normalized(cross(east, north));
    const Vec3 stressed = normalized({normal.x * kSlopeEmphasis, normal.y * kSlopeEmphasis, normal.z});
    if (std::isnan(m_tile.heights->at(column, row)))
        return {theme().unknownGround, stressed, false};

    // Grass gives way to rock on slopes, and is mottled so that the eye can judge distance on the level.
    const double share = std::clamp((pointAt(column, row).z - m_map.low.z) / std::max(1.0, m_map.size().z), 0.0, 1.0);
    const double mottle = Random(column, 'g', row).between(0, 0.22);
    const QColor grass = blend(theme().lowGround, theme().highGround, 0.78 * share + mottle);
    return {blend(grass, theme().rock, std::clamp((0.96 - normal.z) * 5, 0.0, 1.0)), stressed};
}

Vertex Relief::vertexAt(const TriangleSink& sink, std::uint32_t column, std::uint32_t row, std::uint32_t stride) const
{
    const Look look = lookAt(column, row, stride);
    return sink.vertex(
        pointAt(column, row), look.colour, look.normal, look.known ? Vertex::Ground : Vertex::UnknownGround);
}

void Relief::addLeaf(TriangleSink& sink, const Patch& patch) const
{
    const auto cellsFrom = [&](std::uint32_t first, std::uint32_t samples) {
        return std::min(kPatchCells, (samples - 2 - first) / patch.stride + 1);
    };
    const std::size_t across = cellsFrom(patch.column, m_shown->columns);
    const std::size_t up = cellsFrom(patch.row, m_shown->rows);
    std::array<std::array<Vertex, kPatchCells + 1>, kPatchCells + 1> grid;
    for (std::uint32_t y = 0; y <= up; ++y) {
        for (std::uint32_t x = 0; x <= across; ++x)
            grid[y][x] = vertexAt(sink, patch.column + x * patch.stride, patch.row + y * patch.stride, patch.stride);
    }
    const auto quad = [&](const Vertex& a, const Vertex& b, const Vertex& c, const Vertex& d) {
        sink.opaque.insert(sink.opaque.end(), {a, b, c, a, c, d});
    };
    // A skirt hides the cracks beside a neighbour of another size.
    const auto skirt = [&](const Vertex& a, const Vertex& b) {
        std::array lowered{b, a};
        for (Vertex& vertex : lowered)
            vertex.position[2] -= static_cast<float>(patch.stride * m_tile.cell / 2);
        quad(a, b, lowered[0], lowered[1]);
    };
    for (std::size_t y = 0; y < up; ++y) {
        for (std::size_t x = 0; x < across; ++x)
            quad(grid[y][x], grid[y][x + 1], grid[y + 1][x + 1], grid[y + 1][x]);
        skirt(grid[y][0], grid[y + 1][0]);
        skirt(grid[y][across], grid[y + 1][across]);
    }
    for (std::size_t x = 0; x < across; ++x) {
        skirt(grid[0][x], grid[0][x + 1]);
        skirt(grid[up][x], grid[up][x + 1]);
    }
}

void Relief::addPatch(TriangleSink& sink, const Patch& patch, std::span<const Vec3> interests) const
{
    if (patch.column + 1 >= m_shown->columns || patch.row + 1 >= m_shown->rows)
        return;
    const std::uint32_t half = patch.stride * kPatchCells / 2;
    const Vec3 middle = pointAt(patch.column + half, patch.row + half);
    const double side = 2 * half * m_tile.cell;
    const bool coarse = side > 300 && distance(interests.front(), middle) < 4 * side;
    const bool near
        = std::ranges::any_of(interests, [&](const Vec3& interest) { return distance(interest, middle) < 1.3 * side; });
    if (patch.stride == 1 || !(near || coarse))
        return addLeaf(sink, patch);
    for (const std::uint32_t north : {0U, half}) {
        for (const std::uint32_t east : {0U, half})
            addPatch(sink, {patch.column + east, patch.row + north, patch.stride / 2}, interests);
    }
}

void Relief::addTriangles(TriangleSink& sink, std::span<const Vec3> interests) const
{
    const std::uint32_t cells = std::max(m_shown->columns, m_shown->rows) - 1;
    addPatch(sink, {0, 0, std::bit_ceil((cells + kPatchCells - 1) / kPatchCells)}, interests);
    if (!m_tile.water || *m_tile.water <= m_bounds.low.z)
        return;
    const auto corner = [&](const Vec3& east, const Vec3& north) { return Vec3{east.x, north.y, *m_tile.water}; };
    const auto& [low, high] = m_bounds;
    sink.addTriangle(corner(low, low), corner(high, low), corner(high, high), withAlpha(theme().water, 0.75));
    sink.addTriangle(corner(low, low), corner(high, high), corner(low, high), withAlpha(theme().water, 0.75));
}

QImage Relief::picture() const
{
    constexpr std::uint32_t kLargestSide = 1100;
    const std::uint32_t stride = std::max(m_shown->columns, m_shown->rows) / kLargestSide + 1;
    QImage image(static_cast<int>((m_shown->columns - 1) / stride + 1),
        static_cast<int>((m_shown->rows - 1) / stride + 1), QImage::Format_RGB32);
    for (int y = 0; y < image.height(); ++y) {
        for (int x = 0; x < image.width(); ++x) {
            const Look look = lookAt(x * stride, y * stride, stride);
            QColor colour = look.colour.lighter(static_cast<int>(100 * lightOn(look.normal)));
            if (!look.known)
                colour = (x + y) % 6 < 2 ? colour.darker(125) : colour;
            else if (m_tile.water && pointAt(x * stride, y * stride).z < *m_tile.water)
                colour = blend(colour, theme().water, 0.75);
            image.setPixel(x, image.height() - 1 - y, colour.rgb());
        }
    }
    return image;
}

} // namespace sightline
