#pragma once

#include "core/systems/grid/senses.h"

namespace sightline {

/// Some watchers, sorted into squares at least as wide as their longest reach, so that a cell asks only those round it.
class Neighbours {
public:
    /// Of `members`, those that have the sense.
    Neighbours(
        Sense sense, std::span<const UnitIndex> members, std::span<const GridObserver> observers, const Grid& grid);

    /// Calls `visit(unit)` until it returns true.
    void search(const Cell& cell, const auto& visit) const
    {
        const std::int64_t row = squareOf(cell.row, m_low.row);
        const std::int64_t column = squareOf(cell.column, m_low.column);
        const std::int64_t west = std::clamp<std::int64_t>(column - 1, 0, m_columns);
        const std::int64_t east = std::clamp<std::int64_t>(column + 2, 0, m_columns);
        for (const std::int64_t near : {row, row - 1, row + 1}) {
            if (near < 0 || near >= m_rows)
                continue;
            for (std::uint32_t entry = m_starts[near * m_columns + west]; entry < m_starts[near * m_columns + east];
                ++entry) {
                const auto& [place, unit] = m_entries[entry];
                const double across = static_cast<double>(place.column) - cell.column;
                const double along = static_cast<double>(place.row) - cell.row;
                if (across * across + along * along <= m_reach * m_reach && visit(unit))
                    return;
            }
        }
    }

private:
    /// A cell before the first square counts as in the one before it, which is all that a search needs.
    std::int64_t squareOf(std::int64_t index, std::int64_t low) const
    {
        return index < low ? -1 : (index - low) / m_side;
    }

    std::vector<std::pair<Cell, UnitIndex>> m_entries;
    std::vector<std::uint32_t> m_starts; ///< Of each square's entries, row by row.
    Cell m_low;
    double m_reach = 1; ///< In cells.
    std::int64_t m_side = 1;
    std::int64_t m_columns = 0;
    std::int64_t m_rows = 0;
};

} // namespace sightline
