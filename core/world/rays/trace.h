#pragma once

#include "core/data/match/map.h"

namespace sightline {

enum class ObstacleKind {
    Terrain,
    Solid,
    Smoke,
    FoliageLimit,
    Tree, ///< Foliage, which blocks under the terrace model.
    UnknownGround,
    NoMap, ///< The match has no world record at all.
    DoubtedMap, ///< A doubt touches the map along the ray.
    Water, ///< The sea's horizon.
    Unit,
};

/// Something that blocks a ray, or may.
struct Obstacle {
    ObstacleKind kind = ObstacleKind::Terrain;
    std::uint32_t index = 0; ///< In the map's list of that kind, or among the live smoke.
    double share = 0; ///< Where along the ray; 0 when the ray starts inside it.
    const Unit* unit = nullptr; ///< The one whose body it is.

    bool nearerThan(const Obstacle& other) const
    {
        return std::tie(share, kind, index) < std::tie(other.share, other.kind, other.index);
    }

    friend bool operator==(const Obstacle&, const Obstacle&) = default;
};

inline void keepNearer(std::optional<Obstacle>& kept, const Obstacle& obstacle)
{
    if (!kept || obstacle.nearerThan(*kept))
        kept = obstacle;
}

struct FoliageCrossing {
    std::uint32_t index = 0; ///< In the map's foliage.
    Span span;
};

struct RayQuery {
    Segment ray;
    Tick tick = 0;
    Channel channel = Channel::Sight;
    bool ignoreEnclosing = false; ///< A solid that holds the ray's start does not block it.
    bool stopAtAnyBlocker = false; ///< Of a blocked ray, only that it is blocked is then reliable.
    std::string_view without = {}; ///< The id of an object to leave out.
    bool withoutTerrain = false;
    bool terrainOnly = false;
    const Tags* ignoredTags = nullptr; ///< Solids with one of these do not block it.
    bool withoutSolids = false;
    bool stopAtDoubt = false; ///< For World::follow: a ray over unknown ground is of no use, blocked or not.

    /// Bundles, and World::isSurelyOpen, know neither of these.
    bool groundIsASurface = false; ///< It blocks only a ray that crosses it.
    double earthRadius = 0;

    bool needsExactRays() const { return groundIsASurface || earthRadius > 0; }
};

/// What one ray meets in the world.
struct Trace {
    std::optional<Obstacle> blocker; ///< The nearest thing that certainly blocks it.
    std::optional<Obstacle> doubt; ///< The nearest approximate solid or unknown ground.
    std::vector<FoliageCrossing> foliage; ///< In order of entry.
};

} // namespace sightline
