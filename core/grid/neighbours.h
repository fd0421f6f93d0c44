#pragma once

#include "core/grid/senses.h"

namespace sightline {

/// Some watchers, sorted into squares as wide as their longest reach, so that a cell asks only those round it.
class Neighbours {
public:
    /// Of `members`, those that have the sense and that `takes` accepts.
    Neighbours(Sense sense, std::span<const UnitIndex> members, std::span<const Watcher> watchers, const Grid& grid,
        const auto& takes)
    {
        for (const UnitIndex unit : members) {
            if (const double range = watchers[unit].range(sense); range >= 0 && takes(unit)) {
                m_entries.push_back({{}, unit});
                m_side = std::max(m_side, static_cast<std::int64_t>(range / grid.side()) + 1);
            }
        }
        for (Entry& entry : m_entries)
            entry.square = squareOf(watchers[entry.unit].eye.cell);
        std::ranges::sort(m_entries);
    }

    /// Calls `visit(unit)` until it returns true.
    void search(const Cell& cell, const auto& visit) const
    {
        const auto [row, column] = squareOf(cell);
        for (const std::int64_t near : {row, row - 1, row + 1}) {
            auto entry = std::ranges::lower_bound(m_entries, Square(near, column - 1), {}, &Entry::square);
            for (; entry != m_entries.end() && entry->square <= Square(near, column + 1); ++entry) {
                if (visit(entry->unit))
                    return;
            }
        }
    }

private:
    using Square = std::pair<std::int64_t, std::int64_t>;
    struct Entry {
        Square square;
        UnitIndex unit = 0;

        friend auto operator<=>(const Entry&, const Entry&) = default;
    };

    Square squareOf(const Cell& cell) const
    {
        constexpr std::int64_t kAboveZero = std::int64_t{1} << 32; // So that division rounds one way.
        return {(cell.row + kAboveZero) / m_side, (cell.column + kAboveZero) / m_side};
    }

    std::vector<Entry> m_entries;
    std::int64_t m_side = 1;
};

} // namespace sightline
