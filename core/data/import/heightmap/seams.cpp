#include "core/data/import/heightmap/seams.h"
#include <fmt/format.h>

namespace sightline {
namespace {

using SamplePlace = std::array<std::int64_t, 2>;

/// A tile's samples, counted from the south-west sample of the one that is being joined.
struct PlacedGrid {
    const HeightGrid* grid = nullptr;
    SamplePlace first{};
    SamplePlace last{};

    bool holds(const SamplePlace& place) const
    {
        return place[0] >= first[0] && place[0] <= last[0] && place[1] >= first[1] && place[1] <= last[1];
    }
};

class Seamer {
public:
    Seamer(const TerrainTile& tile, const std::vector<TerrainTile>& others)
        : m_tile(tile)
    {
        place(tile);
        for (const TerrainTile& other : others)
            place(other);
    }

    std::vector<TerrainTile> run()
    {
        const PlacedGrid& own = m_grids.front();
        for (const PlacedGrid& other : m_grids) {
            for (const std::size_t axis : {0, 1}) {
                SamplePlace first{std::max(own.first[0], other.first[0]), std::max(own.first[1], other.first[1])};
                SamplePlace last{std::min(own.last[0], other.last[0]), std::min(own.last[1], other.last[1])};
                std::swap(first[axis], last[axis]);
                if (last[axis] == first[axis] + 1 && last[1 - axis] > first[1 - axis])
                    add(first, last);
            }
        }
        for (const std::int64_t column : {std::int64_t{-1}, own.last[0]}) {
            for (const std::int64_t row : {std::int64_t{-1}, own.last[1]})
                add({column, row}, {column + 1, row + 1});
        }
        return std::move(m_seams);
    }

private:
    /// Only tiles whose samples fall on the same lattice can be joined.
    void place(const TerrainTile& tile)
    {
        constexpr double kNearEnough = 0.01;
        const Vec3 cells = (tile.origin - m_tile.origin) / m_tile.cell;
        const SamplePlace first{std::llround(cells.x), std::llround(cells.y)};
        if (std::abs(tile.cell / m_tile.cell - 1) < 1e-6
            && distance(cells, {static_cast<double>(first[0]), static_cast<double>(first[1]), 0}) < kNearEnough)
            m_grids.push_back(
                {tile.heights.get(), first, {first[0] + tile.heights->columns - 1, first[1] + tile.heights->rows - 1}});
    }

    void add(const SamplePlace& first, const SamplePlace& last)
    {
        std::vector<PlacedGrid> near;
        std::ranges::copy_if(m_grids, std::back_inserter(near), [&](const PlacedGrid& grid) {
            return grid.first[0] <= last[0] && grid.last[0] >= first[0] && grid.first[1] <= last[1]
                && grid.last[1] >= first[1];
        });
        HeightGrid seam{
            static_cast<std::uint32_t>(last[0] - first[0] + 1), static_cast<std::uint32_t>(last[1] - first[1] + 1), {}};
        for (SamplePlace at = first; at[1] <= last[1]; ++at[1]) {
            for (at[0] = first[0]; at[0] <= last[0]; ++at[0]) {
                const auto owner = std::ranges::find_if(near, [&](const PlacedGrid& grid) { return grid.holds(at); });
                if (owner == near.end() || (owner->holds(first) && owner->holds(last)))
                    return;
                seam.values.push_back(owner->grid->at(at[0] - owner->first[0], at[1] - owner->first[1]));
            }
        }
        m_seams.push_back({{fmt::format("{} seam {}", m_tile.id, m_seams.size() + 1), 0, {}},
            m_tile.origin + Vec3{static_cast<double>(first[0]), static_cast<double>(first[1]), 0} * m_tile.cell,
            m_tile.cell, std::make_shared<HeightGrid>(std::move(seam)), {}});
    }

    const TerrainTile& m_tile;
    std::vector<PlacedGrid> m_grids;
    std::vector<TerrainTile> m_seams;
};

} // namespace

std::vector<TerrainTile> seamsOf(const TerrainTile& tile, const std::vector<TerrainTile>& others)
{
    return Seamer(tile, others).run();
}

} // namespace sightline
