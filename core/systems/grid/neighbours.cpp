#include "core/systems/grid/neighbours.h"

#include <numeric>

namespace sightline {

Neighbours::Neighbours(
    Sense sense, std::span<const UnitIndex> members, std::span<const GridObserver> observers, const Grid& grid)
{
    std::vector<std::pair<Cell, UnitIndex>> taken;
    taken.reserve(members.size());
    Cell high{INT32_MIN, INT32_MIN};
    m_low = {INT32_MAX, INT32_MAX};
    double longest = 0;
    for (const UnitIndex unit : members) {
        if (observers[unit].range(sense) < 0)
            continue;
        const Cell cell = taken.emplace_back(observers[unit].eye.cell, unit).first;
        m_low = {std::min(m_low.column, cell.column), std::min(m_low.row, cell.row)};
        high = {std::max(high.column, cell.column), std::max(high.row, cell.row)};
        longest = std::max(longest, observers[unit].range(sense));
    }
    if (taken.empty())
        return;
    m_reach = longest / grid.side() + 1;
    // Squares grow until there are not many more of them than watchers, however far apart those are.
    for (m_side = static_cast<std::int64_t>(m_reach);; m_side *= 2) {
        m_columns = squareOf(high.column, m_low.column) + 1;
        m_rows = squareOf(high.row, m_low.row) + 1;
        if (m_columns * m_rows <= 16 + 8 * std::ssize(taken))
            break;
    }
    const auto squareAt = [&](const Cell& cell) {
        return squareOf(cell.row, m_low.row) * m_columns + squareOf(cell.column, m_low.column);
    };
    m_starts.resize(m_columns * m_rows + 1);
    for (const auto& [cell, unit] : taken)
        ++m_starts[squareAt(cell)];
    std::partial_sum(m_starts.begin(), m_starts.end(), m_starts.begin());
    m_entries.resize(taken.size());
    for (const auto& entry : taken)
        m_entries[--m_starts[squareAt(entry.first)]] = entry;
}

} // namespace sightline
