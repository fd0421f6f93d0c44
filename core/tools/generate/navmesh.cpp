#include "core/tools/generate/navmesh.h"

#include <recastnavigation/DetourNavMesh.h>
#include <recastnavigation/DetourNavMeshBuilder.h>
#include <recastnavigation/DetourNavMeshQuery.h>
#include <recastnavigation/Recast.h>

namespace sightline {
namespace {

/// Small patches keep polygons compact, and so paths direct.
constexpr int kNavPatchCells = 64;
constexpr int kNavPatchesPerTile = DrivableGrid::kCells / kNavPatchCells;
constexpr auto kNavCell = static_cast<float>(DrivableGrid::kCell);
constexpr int kNavCorners = DT_VERTS_PER_POLYGON;
constexpr int kLongestRoute = 2048;

/// Recast has Y up.
using NavPoint = std::array<float, 3>;

void expectBuilt(bool built)
{
    if (!built)
        throw std::runtime_error("Recast could not build the navigation mesh");
}

using PolyMesh = std::unique_ptr<rcPolyMesh, decltype(&rcFreePolyMesh)>;

/// The patch whose first cell is `column`, `row` of the grid, and whose corner lies at `corner`.
PolyMesh polygonsOf(const DrivableGrid& grid, int column, int row, const NavPoint& corner)
{
    constexpr int kBorder = DrivableGrid::kBorder;
    constexpr int kSide = kNavPatchCells + 2 * kBorder;
    constexpr float kStray = 0.7F; // Cells by which an edge may leave the outline that it simplifies.
    constexpr int kSmallestIsland = 40;
    rcContext context(false);
    const NavPoint low{corner[0] - kBorder * kNavCell, -1, corner[2] - kBorder * kNavCell};
    const NavPoint high{low[0] + kSide * kNavCell, 10, low[2] + kSide * kNavCell};
    const std::unique_ptr<rcHeightfield, decltype(&rcFreeHeightField)> field(rcAllocHeightfield(), rcFreeHeightField);
    expectBuilt(rcCreateHeightfield(&context, *field, kSide, kSide, low.data(), high.data(), kNavCell, 1));
    for (int y = 0; y < kSide; ++y) {
        for (int x = 0; x < kSide; ++x) {
            if (grid.at(column + x - kBorder, row + y - kBorder))
                expectBuilt(rcAddSpan(&context, *field, x, y, 0, 1, RC_WALKABLE_AREA, 1));
        }
    }
    const std::unique_ptr<rcCompactHeightfield, decltype(&rcFreeCompactHeightfield)> compact(
        rcAllocCompactHeightfield(), rcFreeCompactHeightfield);
    const std::unique_ptr<rcContourSet, decltype(&rcFreeContourSet)> contours(rcAllocContourSet(), rcFreeContourSet);
    PolyMesh polygons(rcAllocPolyMesh(), rcFreePolyMesh);
    expectBuilt(rcBuildCompactHeightfield(&context, 3, 1, *field, *compact)
        && rcBuildRegionsMonotone(&context, *compact, kBorder, kSmallestIsland, 400)
        && rcBuildContours(&context, *compact, kStray, 0, *contours)
        && rcBuildPolyMesh(&context, *contours, kNavCorners, *polygons));
    return polygons;
}

void appendEdges(const rcPolyMesh& mesh, const Vec3& corner, std::vector<Vec3>& edges)
{
    for (int polygon = 0; polygon < mesh.npolys; ++polygon) {
        const unsigned short* corners = mesh.polys + std::ptrdiff_t{2} * kNavCorners * polygon;
        const auto count = std::find(corners, corners + kNavCorners, RC_MESH_NULL_IDX) - corners;
        for (std::ptrdiff_t side = 0; side < count; ++side) {
            if (corners[kNavCorners + side] < polygon)
                continue; // That neighbour has given this edge already.
            for (const std::ptrdiff_t vertex : {corners[side], corners[(side + 1) % count]})
                edges.push_back(corner
                    + Vec3{1.0 * mesh.verts[3 * vertex], 1.0 * mesh.verts[3 * vertex + 2], 0} * DrivableGrid::kCell);
        }
    }
}

} // namespace

NavMesh::NavMesh(const Vec3& origin)
    : m_origin(origin)
    , m_mesh(dtAllocNavMesh(), dtFreeNavMesh)
    , m_query(dtAllocNavMeshQuery(), dtFreeNavMeshQuery)
{
    dtNavMeshParams parameters{};
    parameters.tileWidth = parameters.tileHeight = kNavPatchCells * kNavCell;
    parameters.maxTiles = 1 << 12; // A reference has 22 bits for the patch and the polygon together.
    parameters.maxPolys = 1 << 10;
    expectBuilt(dtStatusSucceed(m_mesh->init(&parameters)) && dtStatusSucceed(m_query->init(m_mesh.get(), 16384)));
}

void NavMesh::addPatch(const TileKey& key, int east, int north, const DrivableGrid& grid, std::vector<Vec3>& edges)
{
    dtNavMeshCreateParams parameters{};
    parameters.tileX = key.east * kNavPatchesPerTile + east;
    parameters.tileY = key.north * kNavPatchesPerTile + north;
    const NavPoint corner{static_cast<float>(parameters.tileX * kNavPatchCells) * kNavCell, 0,
        static_cast<float>(parameters.tileY * kNavPatchCells) * kNavCell};
    const PolyMesh mesh = polygonsOf(grid, east * kNavPatchCells, north * kNavPatchCells, corner);
    if (mesh->npolys == 0)
        return;
    appendEdges(*mesh, m_origin + Vec3{corner[0], corner[2], 0}, edges);
    std::fill_n(mesh->flags, mesh->npolys, 1);
    parameters.verts = mesh->verts;
    parameters.vertCount = mesh->nverts;
    parameters.polys = mesh->polys;
    parameters.polyFlags = mesh->flags;
    parameters.polyAreas = mesh->areas;
    parameters.polyCount = mesh->npolys;
    parameters.nvp = mesh->nvp;
    parameters.walkableHeight = parameters.walkableClimb = parameters.ch = 1;
    parameters.cs = kNavCell;
    std::ranges::copy(mesh->bmin, parameters.bmin);
    std::ranges::copy(mesh->bmax, parameters.bmax);
    unsigned char* data = nullptr;
    int size = 0;
    dtTileRef reference = 0;
    expectBuilt(dtCreateNavMeshData(&parameters, &data, &size)
        && dtStatusSucceed(m_mesh->addTile(data, size, DT_TILE_FREE_DATA, 0, &reference)));
    m_patches[key].push_back(reference);
}

std::vector<Vec3> NavMesh::add(const TileKey& key, const DrivableGrid& grid)
{
    std::vector<Vec3> edges;
    m_patches.try_emplace(key);
    for (int north = 0; north < kNavPatchesPerTile; ++north) {
        for (int east = 0; east < kNavPatchesPerTile; ++east)
            addPatch(key, east, north, grid, edges);
    }
    return edges;
}

void NavMesh::drop(const TileKey& key)
{
    for (const std::uint64_t reference : m_patches[key])
        m_mesh->removeTile(static_cast<dtTileRef>(reference), nullptr, nullptr);
    m_patches.erase(key);
}

std::vector<Vec3> NavMesh::route(const Vec3& from, const Vec3& to)
{
    constexpr NavPoint kSearch{25, 5, 25};
    const dtQueryFilter filter;
    const auto locate = [&](const Vec3& place, NavPoint& nearest) {
        const NavPoint wanted{static_cast<float>(place.x - m_origin.x), 0, static_cast<float>(place.y - m_origin.y)};
        dtPolyRef polygon = 0;
        m_query->findNearestPoly(wanted.data(), kSearch.data(), &filter, &polygon, nearest.data());
        return polygon;
    };
    NavPoint start{};
    NavPoint end{};
    const dtPolyRef first = locate(from, start);
    const dtPolyRef last = locate(to, end);
    std::vector<dtPolyRef> corridor(kLongestRoute);
    int polygons = 0;
    if (first == 0 || last == 0
        || dtStatusFailed(m_query->findPath(
            first, last, start.data(), end.data(), &filter, corridor.data(), &polygons, kLongestRoute))
        || corridor[polygons - 1] != last)
        return {};
    std::vector<float> corners(std::size_t{3} * kLongestRoute);
    int count = 0;
    m_query->findStraightPath(
        start.data(), end.data(), corridor.data(), polygons, corners.data(), nullptr, nullptr, &count, kLongestRoute);
    std::vector<Vec3> way(count);
    for (std::size_t corner = 0; corner < way.size(); ++corner)
        way[corner] = m_origin + Vec3{corners[3 * corner], corners[3 * corner + 2], 0};
    return way;
}

} // namespace sightline
