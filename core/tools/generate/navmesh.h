#pragma once

#include "core/tools/generate/drivable.h"

#include <map>

class dtNavMesh;
class dtNavMeshQuery;

namespace sightline {

/// A Recast navigation mesh that takes tiles as they come. Terrain has one layer, so the mesh lies flat:
/// what can be driven is decided beforehand, and heights come from the ground.
class NavMesh {
public:
    /// `origin` is the corner of tile 0,0.
    explicit NavMesh(const Vec3& origin);

    /// Returns the edges of its polygons as pairs of points, at height 0.
    std::vector<Vec3> add(const TileKey& key, const DrivableGrid& grid);

    /// Detour holds 64 square kilometres at most.
    void drop(const TileKey& key);
    bool has(const TileKey& key) const { return m_patches.contains(key); }

    /// The corners of a way from the mesh's point nearest to `from` to its point nearest to `to`; empty if there is
    /// none.
    std::vector<Vec3> route(const Vec3& from, const Vec3& to);

private:
    void addPatch(const TileKey& key, int east, int north, const DrivableGrid& grid, std::vector<Vec3>& edges);

    Vec3 m_origin;
    std::shared_ptr<dtNavMesh> m_mesh;
    std::shared_ptr<dtNavMeshQuery> m_query;
    std::map<TileKey, std::vector<std::uint64_t>> m_patches;
};

} // namespace sightline
