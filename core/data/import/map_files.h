#pragma once

#include "core/data/match/map_options.h"
#include "core/foundation/references.h"

#include <set>

namespace sightline {

constexpr std::string_view kRawExtensions = ".r16 .raw .r8 .r32";
constexpr std::string_view kRasterExtensions = ".tif .tiff .png .asc .bmp .hgt .bt .ter .bil .flt";
constexpr std::string_view kMeshExtensions = ".obj .gltf .glb";

/// Whether the file's name marks it as a heightmap or a mesh.
bool isGeometryFile(const Path& path);

bool isMeshFile(const Path& path);

/// Whether it is a kind of heightmap that never stores its scale.
bool isPlainPicture(const Path& path);

/// Whether it is a heightmap, a mesh, or a log that declares no unit.
bool isMapFile(const Path& path);

/// Reads the heightmaps and meshes of one map, and fits each to those before it.
class GeometryFiles {
public:
    /// Further files that one needs must lie by it, or in `mapsFolder`. `toStore` holds them to the limit of a replay.
    explicit GeometryFiles(Path mapsFolder = {}, bool toStore = false);

    /// A heightmap's own tile comes first, and then the strips that join it to its neighbours.
    MapFile read(const Path& path, MapOptions options, std::string_view matchAxes = {});

private:
    void addSeams(MapFile& file, const Path& path);

    Path m_mapsFolder;
    std::optional<std::size_t> m_room;
    std::optional<std::pair<EarthPlace, Vec3>> m_firstSurvey; ///< With the origin that it was given.
    std::vector<TerrainTile> m_tiles;
};

inline MapFile readGeometryFile(const Path& path, const MapOptions& options)
{
    return GeometryFiles().read(path, options);
}

/// Reads the files that the records of a log in `folder` name.
NamedMapReader namedMapReader(
    const Path& folder, const References& references, const std::shared_ptr<GeometryFiles>& files);

/// "a heightmap (.tif …) or a mesh (.obj …)".
std::string geometryKinds();

/// Whether it is the id that an object with no name was given.
bool isMadeUp(const std::string& id);

/// Adds `more` to `map`. An object replaces one with its id that appears at the same time. Where that id is in
/// `shared`, or is one that we made up, the two must also be in the same place.
void mergeMap(Map& map, const Map& more, const std::set<std::string>& shared = {});

std::set<std::string> idsOf(const Map& map);

} // namespace sightline
