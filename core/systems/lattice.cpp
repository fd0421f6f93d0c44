#include "core/systems/lattice.h"

#include <mutex>

namespace sightline {

Lattice::Lattice(const MatchContext& context, Sampler sampler, Water water)
    : m_world(context.world)
    , m_sampler(sampler)
    , m_water(water)
{
    static std::atomic<std::uint64_t> made = 0;
    m_serial = ++made;
    const std::vector<TerrainTile>& terrain = context.match->map.terrain;
    if (terrain.empty())
        refuse("the sight model \"{}\" works on the cells of the terrain, and this match has none; add a heightmap "
               "with --map, or use ray spotting",
            context.rules->sightModel);
    m_corner = {terrain.front().origin.x, terrain.front().bounds().high.y, 0};
    for (const TerrainTile& tile : terrain) {
        const Bounds bounds = tile.bounds();
        m_land.add(bounds);
        for (const Tick tick : {tile.appears, m_world->removalOf(tile)}) {
            if (tick > 0 && tick != kNever)
                m_changes.push_back({tick, bounds});
        }
    }
    std::ranges::stable_sort(m_changes, {}, &Timed<Bounds>::tick);
}

Cell Lattice::cellAt(const Vec3& place, double side) const
{
    const auto index
        = [&](double metres) { return static_cast<std::int32_t>(std::floor((metres + kTolerance) / side)); };
    return {index(place.x - m_corner.x), index(m_corner.y - place.y)};
}

std::vector<Tick> Lattice::changesNear(const Vec3& place, double reach, Tick first, Tick last) const
{
    std::vector<Tick> ticks;
    for (const auto& [tick, bounds] : between(m_changes, first, last)) {
        if (!bounds.padded(reach).isBeside({place, place}) && (ticks.empty() || ticks.back() != tick))
            ticks.push_back(tick);
    }
    return ticks;
}

Lattice::Block Lattice::sampled(const Cell& block, double side) const
{
    const Cell first{block.column * kBlockCells, block.row * kBlockCells};
    const Vec3 middle = placeOf(first, side, kBlockCells / 2.0, 0);
    const double reach = side * kBlockCells / 2;
    // An engine holds a place off its map to the edge.
    const auto onLand = [&](const Vec3& place) {
        return Vec3{
            std::clamp(place.x, m_land.low.x, m_land.high.x), std::clamp(place.y, m_land.low.y, m_land.high.y), 0};
    };
    const World near = m_world->groundWithin(Bounds{onLand(middle), onLand(middle)}.padded(reach));
    std::vector<Tick> ticks = changesNear(middle, reach, 0, kNever);
    ticks.insert(ticks.begin(), 0);
    Block epochs;
    for (const Tick tick : ticks) {
        auto& heights = epochs.emplace_back(Block::value_type{tick}).value;
        for (int index = 0; index < kBlockCells * kBlockCells; ++index) {
            const Vec3 corner
                = placeOf({first.column + index % kBlockCells, first.row + index / kBlockCells}, side, 0, 0);
            const auto ground = [&](double east, double south) {
                const Vec3 place = onLand(corner + Vec3{east, -south, 0});
                const double height = near.groundAt(place.x, place.y, tick).value_or(std::nan(""));
                return m_water == Water::IsGround
                    ? std::max(height, near.waterAt(place.x, place.y, tick).value_or(height))
                    : height;
            };
            heights[index] = m_sampler(ground, side);
        }
    }
    return epochs;
}

const Lattice::Block& Lattice::blockAt(const Cell& block, double side) const
{
    const std::tuple key(side, block.column, block.row);
    // Every ray asks, so each thread remembers its latest answers, and seldom takes the lock.
    struct Remembered {
        std::uint64_t lattice = 0;
        decltype(m_blocks)::key_type key;
        const Block* block = nullptr;
    };
    thread_local std::array<Remembered, 1024> latest;
    Remembered& slot = latest[((std::bit_cast<std::uint64_t>(side) >> 52) * 331
                                  + static_cast<std::uint32_t>(block.column * 37 + block.row))
        % latest.size()];
    if (slot.lattice == m_serial && slot.key == key)
        return *slot.block;
    const auto remembered = [&](const Block& found) -> const Block& { return *(slot = {m_serial, key, &found}).block; };
    {
        const std::shared_lock reading(m_mutex);
        if (const auto found = m_blocks.find(key); found != m_blocks.end())
            return remembered(found->second);
    }
    Block fresh = sampled(block, side);
    const std::scoped_lock writing(m_mutex);
    return remembered(m_blocks.try_emplace(key, std::move(fresh)).first->second);
}

double Lattice::Heights::of(const Cell& cell)
{
    if (const Cell block{cell.column >> kBlockBits, cell.row >> kBlockBits}; m_heights == nullptr || block != m_block) {
        m_block = block;
        m_heights = latestOf(std::span(m_lattice.blockAt(block, m_side)), std::max(0, m_tick))->value.data();
    }
    return m_heights[(cell.row & (kBlockCells - 1)) * kBlockCells + (cell.column & (kBlockCells - 1))];
}

} // namespace sightline
