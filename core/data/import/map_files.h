#pragma once

#include "core/data/match/map_options.h"
#include "core/foundation/references.h"

#include <set>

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

/// Adds `more` to `map`. An object replaces one with its id that appears at the same time. Where that id is in
/// `shared`, or is one that we made up, the two must also be in the same place.
void mergeMap(Map& map, const Map& more, const std::set<std::string>& shared = {});

std::set<std::string> idsOf(const Map& map);

} // namespace sightline
