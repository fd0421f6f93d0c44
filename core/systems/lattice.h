#pragma once

#include "core/systems/cell.h"
#include "core/world/knowledge/timed.h"
#include "core/world/state/match_context.h"

#include <shared_mutex>

namespace sightline {

/// The ground as a strategy engine holds it: one height for each cell. Cells count east and south from the north-west
/// corner of the first terrain tile, and a point on an edge belongs to the cell east or south of it.
class Lattice {
public:
    using Ground = std::function<double(double east, double south)>;
    /// A cell's height, from the ground at any metres from the cell's north-west corner.
    using Sampler = double (*)(const Ground& ground, double side);

    enum class Water { Ignored, IsGround };

    Lattice(const MatchContext& context, Sampler sampler, Water water);

    Cell cellAt(const Vec3& place, double side) const;

    /// `within` is 0 for the cell's north-west corner, and 0.5 for its centre.
    Vec3 placeOf(const Cell& cell, double side, double within, double height) const
    {
        return {m_corner.x + (cell.column + within) * side, m_corner.y - (cell.row + within) * side, height};
    }

    /// The ticks from `first` through `last` on which ground within `reach` of the place is replaced, in order.
    std::vector<Tick> changesNear(const Vec3& place, double reach, Tick first, Tick last) const;

    /// The heights of one tick, for one thread. NaN is unknown ground.
    class Heights {
    public:
        Heights(const Lattice& lattice, double side, Tick tick)
            : m_lattice(lattice)
            , m_side(side)
            , m_tick(tick)
        {
        }

        double of(const Cell& cell);

    private:
        const Lattice& m_lattice;
        double m_side;
        Tick m_tick;
        Cell m_block;
        const double* m_heights = nullptr;
    };

private:
    static constexpr int kBlockBits = 4;
    static constexpr int kBlockCells = 1 << kBlockBits;

    /// Only the blocks that are asked about are worked out, since a map can have billions of cells.
    using Block = std::vector<Timed<std::array<double, std::size_t{kBlockCells} * kBlockCells>>>;
    const Block& blockAt(const Cell& block, double side) const;
    Block sampled(const Cell& block, double side) const;

    std::shared_ptr<const World> m_world;
    Sampler m_sampler;
    Water m_water;
    std::uint64_t m_serial = 0; ///< No other lattice has had it.
    Vec3 m_corner;
    Bounds m_land;
    std::vector<Timed<Bounds>> m_changes;
    mutable std::shared_mutex m_mutex;
    mutable std::map<std::tuple<double, std::int32_t, std::int32_t>, Block> m_blocks;
};

} // namespace sightline
