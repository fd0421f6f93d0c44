#include "core/data/import/map_files.h"

#include "core/data/import/heightmap/raster.h"
#include "core/data/import/mesh/obj.h"
#include "core/data/import/module.h"
#include "core/data/replay/log.h"
#include "core/foundation/platform.h"

#include <set>

namespace sightline {
namespace {

MapFileReader moduleReader(const char* name)
{
    return reinterpret_cast<decltype(&sightlineMapReader)>(moduleFunction(name, "sightlineMapReader"))();
}

template <class Object>
void dropKnown(std::vector<Object>& more, const std::vector<Object>& known, const auto& placeOf)
{
    const auto keyOf = [&](const Object& object) {
        const Vec3 place = placeOf(object);
        return std::tuple(object.id, object.appears, place.x, place.y, place.z);
    };
    std::set<std::invoke_result_t<decltype(keyOf), Object>> keys;
    std::ranges::transform(known, std::inserter(keys, keys.end()), keyOf);
    std::erase_if(more, [&](const Object& object) { return keys.contains(keyOf(object)); });
}

} // namespace

bool isGeometryFile(const Path& path)
{
    return hasExtension(path, kRawExtensions) || hasExtension(path, kRasterExtensions)
        || hasExtension(path, kMeshExtensions);
}

bool isMeshFile(const Path& path)
{
    return hasExtension(path, kMeshExtensions);
}

bool isPlainPicture(const Path& path)
{
    return hasExtension(path, kRawExtensions) || hasExtension(path, ".png .bmp");
}

bool isMapFile(const Path& path)
{
    if (extensionOf(path) != ".jsonl")
        return isGeometryFile(path);
    std::ifstream stream(path, std::ios::binary);
    return stream && !declaresUnits(stream);
}

NamedMapReader namedMapReader(const Path& folder, const References& references, const Path& mapsFolder)
{
    return [=](const std::string& name, const MapOptions& options) {
        return readGeometryFile(references.find(folder, name), options, mapsFolder);
    };
}

Map readGeometryFile(const Path& path, const MapOptions& options, const Path& mapsFolder)
{
    openFile(path); // Only a plain local file may reach the libraries, which would also follow URLs.
    const auto admit = [&, references = References(std::filesystem::canonical(path), mapsFolder)](const Path& file) {
        if (!isSameFile(file, path))
            references.admit(file);
    };
    if (hasExtension(path, kRawExtensions))
        return readRawHeightmap(path, options);
    if (hasExtension(path, kRasterExtensions))
        return moduleReader("sightline-heightmaps")(path, options, admit);
    if (extensionOf(path) == ".obj")
        return at(
            path.string(), [&, parts = readObj(path)]() mutable { return mapFromLevel(std::move(parts), options); });
    if (hasExtension(path, kMeshExtensions))
        return moduleReader("sightline-meshes")(path, options, admit);
    refuse("{}: is not a heightmap ({} {}) or a mesh ({})", path.string(), kRasterExtensions, kRawExtensions,
        kMeshExtensions);
}

void mergeMap(Map& map, Map more)
{
    dropKnown(more.terrain, map.terrain, [](const TerrainTile& tile) { return tile.bounds().center(); });
    dropKnown(more.solids, map.solids, [](const Solid& solid) { return solid.bounds().center(); });
    dropKnown(more.foliage, map.foliage, [](const Foliage& foliage) { return foliage.box.center; });
    dropKnown(more.lamps, map.lamps, [](const Lamp& lamp) { return lamp.position; });
    dropKnown(more.zones, map.zones, [](const Zone& zone) { return zone.box.center; });
    map.append(more);
}

} // namespace sightline
