#pragma once

#include "core/data/match/match.h"
#include "core/world/rays/area_index.h"
#include "core/world/rays/heightfield.h"
#include "core/world/rays/quick_ground.h"
#include "core/world/rays/sector.h"
#include <mutex>

namespace sightline {

enum class Uncertainty { Counts, Ignored };

/// Ray queries over a map at any tick. Immutable, safe to share between threads, and independent of the rules.
class World {
public:
    World() = default;

    /// `inputEvents` say when objects are removed, and how they move. `similar` only saves time: it lends the tiles
    /// that both maps have.
    explicit World(const Map& map, std::span<const InputEvent> inputEvents = {}, const World* similar = nullptr);

    /// In place of a map that is in doubt: a world in which every ray is open, or every ray is blocked.
    static const World& assuming(bool open);
    std::optional<bool> assumedOpen() const { return m_assumedOpen; }

    /// The same world, as it is if every ray misses the plants that are only boxes.
    const World& withoutApproximateFoliage() const { return m_surest ? *m_surest : *this; }

    /// Only the tiles that lie in an area, for many questions about its ground.
    World groundWithin(const Bounds& area) const;

    /// The world of a map that has gained objects since this one was built. It shares what is already indexed.
    World grownTo(const Map& map) const;

    /// Overwrites `trace`, whose storage is reused from ray to ray.
    void trace(const RayQuery& query, Trace& trace) const;
    Trace trace(const RayQuery& query) const;

    /// True only if `trace` would find no blocker, and no doubt unless that is ignored. It is several times quicker,
    /// and may be false in vain.
    bool isSurelyOpen(const RayQuery& query, Uncertainty doubt) const;

    /// How one ray of a bundle passes the terrain and the meshes. If it is blocked, it joins `blocked`, and so do the
    /// others that the same place blocks. The query's own ray is not read.
    RayPassage follow(const Bundle& bundle, std::size_t ray, const RayQuery& query, RayMask& blocked) const;
    /// False where the map leaves no ray in doubt.
    bool hasUnknowns() const { return !m_known || m_hasUnknowns; }

    /// Of boxes and of foliage. The first overwrites `meetings`, and the second adds to them.
    /// The query's own ray is not read.
    void meetSolids(const Bundle& bundle, const RayQuery& query, Meetings& meetings) const;
    void meetFoliage(const Bundle& bundle, const RayQuery& query, Meetings& meetings) const;

    /// The highest ground at a place: NaN where it is unknown, nothing outside all tiles.
    std::optional<double> groundAt(double x, double y, Tick tick = kNever - 1) const;

    /// The level of the water at a place, whether or not the ground rises above it.
    std::optional<double> waterAt(double x, double y, Tick tick) const;
    bool hasWater() const { return m_hasWater; }

    /// Where a ray first comes down through a surface of water.
    std::optional<double> waterHit(const Segment& ray, Tick tick) const;
    /// The height of the lowest ground or solid; infinite if there is none.
    double lowest() const { return m_lowest; }

    Tick removalOf(const MapObject& object) const { return sightline::removalOf(object, m_removals); }
    bool exists(const MapObject& object, Tick tick) const { return tick >= object.appears && tick < removalOf(object); }

    const Motions& movingSolids() const { return m_movingSolids; }
    const Motions& movingFoliage() const { return m_movingFoliage; }

    /// Where it stands on that tick. `index` is its place in the map's list.
    Box boxOf(const Solid& solid, std::size_t index, Tick tick) const
    {
        return boxAt(solid.box, m_movingSolids, index, tick);
    }
    Box boxOf(const Foliage& foliage, std::size_t index, Tick tick) const
    {
        return boxAt(foliage.box, m_movingFoliage, index, tick);
    }

private:
    /// The ground upside down, for rays that come up through it. Few games need it, so it is built on demand.
    struct Underside {
        TerrainTile tile;
        std::once_flag built;
        std::optional<Heightfield> field;
    };

    struct Tile {
        std::shared_ptr<const Heightfield> field;
        std::shared_ptr<const QuickGround> quick;
        Tick appears = 0;
        Bounds bounds; ///< Padded: it only spares far tiles the exact test.
        std::optional<double> water;
        std::shared_ptr<Underside> underside;
        Tick removed = kNever;

        bool isGoneAt(Tick tick) const { return tick < appears || tick >= removed; }

        GroundTrace crossingOf(const Segment& ray) const;
    };

    static Box boxAt(const Box& declared, const Motions& moving, std::size_t index, Tick tick)
    {
        const auto motion = moving.find(static_cast<std::uint32_t>(index));
        return motion == moving.end() ? declared : motion->second->at(tick);
    }

    void index(const Map& map);
    void addTile(Tile tile);
    void findMotions(const Map& map, std::span<const InputEvent> inputEvents);
    void traceOverHorizon(const RayQuery& query, Trace& trace) const;

    bool m_known = false;
    bool m_hasWater = false;
    bool m_hasUnknowns = false;
    std::shared_ptr<const World> m_surest;
    std::optional<bool> m_assumedOpen;
    double m_lowest = kInfinity;
    Removals m_removals;
    Motions m_movingSolids;
    Motions m_movingFoliage;
    std::vector<Tile> m_tiles;
    AreaIndex m_tileAreas;
    std::vector<std::shared_ptr<const Sector>> m_sectors;
    AreaIndex m_sectorAreas;
    std::size_t m_solids = 0;
    std::size_t m_foliage = 0;
};

} // namespace sightline
