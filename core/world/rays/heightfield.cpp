#include "core/world/rays/heightfield.h"

namespace sightline {

/// One segment's way through the pyramid, front to back, in units of cells.
class Heightfield::Walk {
public:
    Walk(const Heightfield& field, const Segment& ray)
        : m_field(field)
    {
        const Vec3 start = ray.from - field.m_origin;
        const Vec3 step = ray.step();
        m_start = {start.x / field.m_cell, start.y / field.m_cell, start.z};
        m_step = {step.x / field.m_cell, step.y / field.m_cell, step.z};
    }

    GroundTrace run()
    {
        Span span;
        const HeightGrid& grid = *m_field.m_grid;
        if (span.clip(m_start.x, m_step.x, 0, grid.columns - 1) && span.clip(m_start.y, m_step.y, 0, grid.rows - 1))
            visit(static_cast<int>(m_field.m_levels.size()), 0, 0, span);
        return m_trace;
    }

private:
    /// Which half of a square the segment starts in along one axis, and where it moves to the other.
    struct Halves {
        std::uint32_t first = 0;
        double change = kInfinity;
    };

    static Halves halvesOf(double start, double step, std::uint32_t middle, std::uint32_t samples, const Span& span)
    {
        if (middle + 1 >= samples)
            return {}; // The far half lies outside the tile.
        if (step == 0)
            return {start >= middle ? 1U : 0U};
        const double change = (middle - start) / step;
        const std::uint32_t near = step > 0 ? 0 : 1;
        return change <= span.enter ? Halves{1 - near} : Halves{near, change};
    }

    /// A square of 2^size cells a side. Returns whether the segment hit.
    bool visit(int size, std::uint32_t column, std::uint32_t row, const Span& span)
    {
        if (size == 0)
            return visitCell(column, row, span);
        const Level& level = m_field.m_levels[size - 1];
        const Node& node = level.nodes[std::size_t{row} * level.columns + column];
        const double lowest = m_start.z + m_step.z * (m_step.z < 0 ? span.exit : span.enter);
        if (lowest >= node.top && (!node.unknown || m_trace.unknown))
            return false;

        Halves east = halvesOf(m_start.x, m_step.x, (2 * column + 1) << (size - 1), m_field.m_grid->columns, span);
        Halves north = halvesOf(m_start.y, m_step.y, (2 * row + 1) << (size - 1), m_field.m_grid->rows, span);
        for (double enter = span.enter;;) {
            const double exit = std::min({east.change, north.change, span.exit});
            if (visit(size - 1, 2 * column + east.first, 2 * row + north.first, {enter, exit}))
                return true;
            if (exit == span.exit)
                return false;
            if (exit == east.change)
                east = {1 - east.first};
            if (exit == north.change)
                north = {1 - north.first};
            enter = exit;
        }
    }

    bool visitCell(std::uint32_t column, std::uint32_t row, const Span& span)
    {
        const double offDiagonal = (m_start.x - column) - (m_start.y - row);
        const double drift = m_step.x - m_step.y;
        const double diagonal = drift != 0 ? -offDiagonal / drift : kInfinity;
        if (diagonal > span.enter && diagonal < span.exit)
            return visitTriangle(column, row, drift < 0, {span.enter, diagonal})
                || visitTriangle(column, row, drift > 0, {diagonal, span.exit});
        return visitTriangle(column, row, offDiagonal + drift * (span.enter + span.exit) / 2 >= 0, span);
    }

    /// Clearance over a plane is linear, so the two ends decide.
    bool visitTriangle(std::uint32_t column, std::uint32_t row, bool southEast, const Span& span)
    {
        const auto clearanceAt = [&](double share) {
            const Vec3 point = m_start + m_step * share;
            return point.z - m_field.planeHeight(column, row, southEast, point.x - column, point.y - row);
        };
        const double first = clearanceAt(span.enter);
        const double last = clearanceAt(span.exit);
        if (std::isnan(first)) {
            if (!m_trace.unknown && span.exit > span.enter)
                m_trace.unknown = span.enter;
        } else if (below(first, 0)) {
            m_trace.hit = span.enter;
        } else if (below(last, 0)) {
            m_trace.hit = span.enter + (span.exit - span.enter) * (first + kTolerance) / (first - last);
        }
        return m_trace.hit.has_value();
    }

    const Heightfield& m_field;
    Vec3 m_start;
    Vec3 m_step;
    GroundTrace m_trace;
};

Heightfield::Heightfield(const TerrainTile& tile)
    : m_origin(tile.origin)
    , m_cell(tile.cell)
    , m_grid(tile.heights)
{
    m_levels.push_back(finestLevel());
    while (m_levels.back().nodes.size() > 1) {
        const Level& fine = m_levels.back();
        Level coarse{(fine.columns + 1) / 2, (fine.rows + 1) / 2, {}};
        coarse.nodes.resize(std::size_t{coarse.columns} * coarse.rows);
        for (std::size_t row = 0; row < fine.rows; ++row) {
            for (std::size_t column = 0; column < fine.columns; ++column) {
                const Node& child = fine.nodes[row * fine.columns + column];
                Node& parent = coarse.nodes[row / 2 * coarse.columns + column / 2];
                parent = {std::max(parent.top, child.top), parent.unknown || child.unknown};
            }
        }
        m_levels.push_back(std::move(coarse));
    }
}

Heightfield::Level Heightfield::finestLevel() const
{
    const HeightGrid& grid = *m_grid;
    Level level{grid.columns / 2, grid.rows / 2, {}};
    level.nodes.reserve(std::size_t{level.columns} * level.rows);
    for (std::uint32_t south = 0; south + 1 < grid.rows; south += 2) {
        for (std::uint32_t west = 0; west + 1 < grid.columns; west += 2) {
            double top = -kInfinity;
            bool unknown = false;
            for (std::uint32_t row = south; row < std::min(south + 3, grid.rows); ++row) {
                for (std::uint32_t column = west; column < std::min(west + 3, grid.columns); ++column) {
                    const double height = grid.at(column, row);
                    top = height > top ? height : top;
                    unknown = unknown || std::isnan(height);
                }
            }
            // Rounded up, so that a float never lets a ray skip ground that it touches.
            const auto rounded = static_cast<float>(top);
            level.nodes.push_back(
                {rounded >= top ? rounded : std::nextafter(rounded, std::numeric_limits<float>::infinity()), unknown});
        }
    }
    return level;
}

double Heightfield::planeHeight(
    std::uint32_t column, std::uint32_t row, bool southEast, double east, double north) const
{
    const double start = m_grid->at(column, row);
    const double end = m_grid->at(column + 1, row + 1);
    const double corner = southEast ? m_grid->at(column + 1, row) : m_grid->at(column, row + 1);
    return start + (southEast ? east : north) * (corner - start) + (southEast ? north : east) * (end - corner);
}

GroundTrace Heightfield::trace(const Segment& ray) const
{
    return Walk(*this, ray).run();
}

bool Heightfield::hasUnknownGround() const
{
    return std::ranges::any_of(m_levels.back().nodes, &Node::unknown);
}

bool Heightfield::covers(double x, double y) const
{
    const double east = (x - m_origin.x) / m_cell;
    const double north = (y - m_origin.y) / m_cell;
    return east >= 0 && east <= m_grid->columns - 1 && north >= 0 && north <= m_grid->rows - 1;
}

double Heightfield::heightAt(double x, double y) const
{
    const double east = (x - m_origin.x) / m_cell;
    const double north = (y - m_origin.y) / m_cell;
    const std::uint32_t column = std::min(static_cast<std::uint32_t>(east), m_grid->columns - 2);
    const std::uint32_t row = std::min(static_cast<std::uint32_t>(north), m_grid->rows - 2);
    return planeHeight(column, row, east - column >= north - row, east - column, north - row);
}

} // namespace sightline
