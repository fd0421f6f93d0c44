#pragma once

#include "core/world/rays/candidates.h"
#include "core/world/rays/cylinder_tree.h"
#include "core/world/rays/motion.h"
#include "core/world/rays/quick_ground.h"
#include "core/world/rays/shapes.h"
#include "core/world/rays/trace.h"

#include <map>

namespace sightline {

struct Removal {
    Tick tick = 0;
    bool ofOlder = false; ///< An object of that id stood before this tick, so one that appears on it is its successor.
};

/// For each id, in order.
using Removals = std::map<std::string, std::vector<Removal>, std::less<>>;

/// The first tick on which the object is gone.
Tick removalOf(const MapObject& object, const Removals& removals);

/// Solids and foliage under one index. A world that grows adds sectors and keeps those it has.
class Sector {
public:
    /// Takes the map's solids and foliage from these indices on.
    Sector(const Map& map, std::size_t firstSolid, std::size_t firstFoliage, const Removals& removals,
        const Motions& movingSolids, const Motions& movingFoliage);

    /// Adds to `trace`. Foliage is left unsorted and may repeat.
    void trace(const RayQuery& query, Trace& trace) const;

    /// These add to `meetings`. The query's own ray is not read.
    void meetSolids(const Bundle& bundle, const RayQuery& query, Meetings& meetings) const;
    void meetFoliage(const Bundle& bundle, const RayQuery& query, Meetings& meetings) const;
    /// How one ray passes the meshes. A triangle that blocks it adds all the rays that it blocks to `blocked`.
    Passing passMeshes(const Bundle& bundle, std::size_t ray, const RayQuery& query, RayMask& blocked) const;
    bool mayMeetASolid(const RayQuery& query, const Corridor& corridor) const;

    const Bounds& bounds() const { return m_bounds; }

private:
    struct Object {
        std::uint32_t index = 0;
        Tick appears = 0;
        Tick removed = kNever;
        Channels blocks;
        bool foliage = false;
        bool approximate = false;
        std::shared_ptr<const Mesh> mesh;
        std::optional<Volume> volume; ///< Nothing for a mesh.
        std::optional<Bounds> inside; ///< The bounds of a mesh that is closed.
        std::shared_ptr<const Motion> motion; ///< It is then indexed by all the room that it ever takes.
        FoliageShape shape = FoliageShape::Box;
        std::string id;
        Tags tags;

        auto withVolumeAt(Tick tick, const auto& use) const
        {
            return motion ? use(Volume(motion->at(tick), shape)) : use(*volume);
        }

        std::optional<Span> crossing(const RayQuery& query) const
        {
            return withVolumeAt(query.tick, [&](const Volume& now) { return now.crossing(query.ray); });
        }

        Crossings crossedBy(const Bundle& bundle, Tick tick) const
        {
            return withVolumeAt(tick, [&](const Volume& now) { return now.crossedBy(bundle); });
        }

        bool isIgnoredBy(const RayQuery& query) const
        {
            const auto has = [&](const std::string& tag) { return hasTag(tags, tag); };
            return !foliage
                && (query.withoutSolids
                    || (query.ignoredTags != nullptr && std::ranges::any_of(*query.ignoredTags, has)));
        }

        bool matters(const RayQuery& query) const
        {
            return query.tick >= appears && query.tick < removed && blocks.has(query.channel)
                && (query.without.empty() || query.without != id) && !isIgnoredBy(query);
        }
        std::array<Vec3, 3> triangle(std::uint32_t number) const;
        void block(double share, Trace& trace) const;
    };

    /// One triangle of a mesh.
    struct Facet {
        std::uint32_t object = 0;
        std::uint32_t triangle = 0;
    };

    void plantTrees(const Map& map);
    std::vector<std::uint32_t> meshesAround(const RayQuery& query) const;
    bool onlyTouches(std::uint32_t object, const Segment& ray) const;
    bool encloses(std::uint32_t object, const Vec3& point) const;

    std::vector<Object> m_objects;
    Bounds m_bounds;
    std::vector<std::uint32_t> m_volumes; ///< Numbers of objects.
    std::vector<std::uint32_t> m_closedMeshes;
    std::vector<Facet> m_facets;
    CandidateIndex m_volumeIndex{{}};
    CandidateIndex m_facetIndex{{}};
    CandidateIndex m_closedIndex{{}};
    CylinderTree m_solidTree;
    CylinderTree m_foliageTree;
};

} // namespace sightline
