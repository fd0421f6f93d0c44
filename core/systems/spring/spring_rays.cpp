#include "core/systems/spring/spring_rays.h"

#include <mutex>

namespace sightline {
namespace {

/// A ray steps along its longer axis. The engine rounds the other in single precision, which tells from a radius of 22.
Cell stepOfRay(const Cell& end, int step)
{
    const auto [shorter, longer] = std::minmax(end.column, end.row);
    const float across = static_cast<float>(shorter) / static_cast<float>(longer) * static_cast<float>(step);
    const auto rounded = static_cast<std::int32_t>(std::floor(across + 0.5F));
    return end.column > end.row ? Cell{step, rounded} : Cell{rounded, step};
}

Cell turnedByQuarters(Cell offset, int quarters)
{
    for (int turn = 0; turn < quarters; ++turn)
        offset = {-offset.row, offset.column};
    return offset;
}

std::vector<Cell> layRays(int radius)
{
    std::vector<Cell> ends;
    const auto across = static_cast<std::size_t>(radius) + 1;
    std::vector<bool> touched(across * across);
    const auto add = [&](const Cell& end) {
        ends.push_back(end);
        for (int step = 1; step <= std::max(end.column, end.row); ++step) {
            const Cell cell = stepOfRay(end, step);
            touched[cell.row * across + cell.column] = true;
        }
    };
    std::vector<Cell> outermost;
    for (Cell cell{radius, 0}; cell.row <= cell.column; ++cell.row) {
        while (cell.column >= cell.row && !isInSpringDisc(cell, radius))
            --cell.column;
        if (cell.column >= std::max(1, cell.row))
            outermost.push_back(cell);
    }
    for (const Cell& end : outermost) {
        add(end);
        if (end.row != end.column)
            add({end.row, end.column});
    }
    for (auto edge = outermost.rbegin(); edge != outermost.rend(); ++edge) {
        for (int column = edge->column; column >= std::max(1, edge->row); --column) {
            for (const Cell& cell : {Cell{column, edge->row}, Cell{edge->row, column}}) {
                if (!touched[cell.row * across + cell.column])
                    add(cell);
            }
        }
    }
    return ends;
}

/// The horizon of one ray. It rises only behind a crest, and then to a little under that crest.
class RayHorizon {
public:
    /// Takes each cell in turn. `allowance` is the slope of the hover at its distance.
    bool hides(const Cell& cell, double slope, double allowance)
    {
        if (slope >= m_horizon && slope < m_lastSlope) {
            m_horizon = m_lastSlope - allowance;
            m_crest = m_last;
        }
        if (slope < m_horizon)
            return true;
        m_lastSlope = slope;
        m_last = cell;
        return false;
    }

    const Cell& crest() const { return m_crest; }

private:
    double m_horizon = -kInfinity;
    double m_lastSlope = -kInfinity;
    Cell m_last;
    Cell m_crest;
};

} // namespace

bool isInSpringDisc(const Cell& offset, int radius)
{
    const std::int64_t across = std::abs(std::int64_t{offset.column});
    const std::int64_t along = std::abs(std::int64_t{offset.row});
    const std::int64_t longer = std::max(across, along);
    return radius > 0 && longer <= radius && across * across + along * along - longer <= std::int64_t{radius} * radius;
}

const std::vector<Cell>& springRayEnds(int radius)
{
    static std::array<std::pair<std::once_flag, std::vector<Cell>>, kLongestSpringRadius + 1> tables;
    auto& table = tables.at(radius);
    std::call_once(table.first, [&] { table.second = layRays(radius); });
    return table.second;
}

void castSpringRays(Lighting& lighting, int radius, double hover, const Lattice& lattice, Lattice::Heights& heights)
{
    const Cell& centre = lighting.eye.cell;
    const Cell offset{lighting.end.cell.column - centre.column, lighting.end.cell.row - centre.row};
    const int steps = std::max(std::abs(offset.column), std::abs(offset.row));
    const auto follow = [&](const Cell& end, int quarters) {
        RayHorizon horizon;
        bool hidden = false;
        for (int step = 1; step <= steps; ++step) {
            const Cell own = turnedByQuarters(stepOfRay(end, step), quarters);
            const Cell cell{centre.column + own.column, centre.row + own.row};
            const double height = heights.of(cell);
            if (std::isnan(height))
                return Outcome::Unknown;
            const double away = std::sqrt(own.column * own.column + own.row * own.row);
            hidden = horizon.hides(cell, (height + hover - lighting.eye.place.z) / away, hover / away);
        }
        if (hidden)
            lighting.blocker
                = {horizon.crest(), lattice.placeOf(horizon.crest(), lighting.side, 0.5, heights.of(horizon.crest()))};
        return hidden ? Outcome::Failed : Outcome::Passed;
    };
    lighting.outcome = Outcome::Passed;
    for (int quarters = 0; quarters < 4 && steps > 0; ++quarters) {
        const Cell own = turnedByQuarters(offset, (4 - quarters) % 4);
        if (own.column < 0 || own.row < 0)
            continue;
        for (const Cell& end : springRayEnds(radius)) {
            if (std::max(end.column, end.row) < steps || stepOfRay(end, steps) != own)
                continue;
            lighting.outcome = std::ranges::min(lighting.outcome, follow(end, quarters), {}, rankOf);
            if (lighting.outcome == Outcome::Failed)
                return;
        }
    }
}

} // namespace sightline
