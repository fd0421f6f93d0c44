#pragma once

#include "core/data/match/map_options.h"
#include "core/foundation/references.h"

namespace sightline {

constexpr std::string_view kRawExtensions = ".r16 .raw";
constexpr std::string_view kRasterExtensions = ".tif .tiff .png .asc .bmp .hgt .bt .ter";
constexpr std::string_view kMeshExtensions = ".obj .gltf .glb";

/// Whether the file's name marks it as a heightmap or a mesh.
bool isGeometryFile(const Path& path);

bool isMeshFile(const Path& path);

/// Whether it is a kind of heightmap that never stores its scale.
bool isPlainPicture(const Path& path);

/// Whether it is a heightmap, a mesh, or a log that declares no unit.
bool isMapFile(const Path& path);

/// Reads a heightmap or a mesh. Further files that it needs must lie by it, or in `mapsFolder`.
Map readGeometryFile(const Path& path, const MapOptions& options, const Path& mapsFolder = {});

/// Reads the files that the records of a log in `folder` name.
NamedMapReader namedMapReader(const Path& folder, const References& references, const Path& mapsFolder = {});

/// Adds `more` to `map`, but for objects that are already there: a map given twice must not double its bushes.
void mergeMap(Map& map, Map more);

} // namespace sightline
