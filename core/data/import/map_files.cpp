#include "core/data/import/map_files.h"

#include "core/data/import/heightmap/raster.h"
#include "core/data/import/heightmap/seams.h"
#include "core/data/import/mesh/obj.h"
#include "core/data/import/module.h"
#include "core/data/replay/log.h"
#include "core/foundation/limits.h"
#include "core/foundation/platform.h"

#include <set>

namespace sightline {
namespace {

MapFileReader moduleReader(const char* name)
{
    return reinterpret_cast<decltype(&sightlineMapReader)>(moduleFunction(name, "sightlineMapReader"))();
}

/// Calls `visit(objects, the place of one)` for each list of objects.
void forEachKindOfObject(auto& map, const auto& visit)
{
    visit(map.terrain, [](const TerrainTile& tile) { return flat(tile.bounds().center()); });
    visit(map.solids, [](const Solid& solid) { return solid.bounds().center(); });
    visit(map.foliage, [](const Foliage& foliage) { return foliage.box.center; });
    visit(map.lamps, [](const Lamp& lamp) { return lamp.position; });
    visit(map.zones, [](const Zone& zone) { return zone.box.center; });
}

MapFile readByKind(const Path& path, const MapOptions& options, const MapSetting& setting)
{
    if (hasExtension(path, kRawExtensions))
        return readRawHeightmap(path, options, setting);
    if (hasExtension(path, kRasterExtensions))
        return moduleReader("sightline-heightmaps")(path, options, setting);
    if (extensionOf(path) == ".obj") {
        // An OBJ has no unit, and Unreal writes its own.
        MapOptions scaled = options;
        scaled.scale = options.scale.value_or(options.axes == MapAxes::Unreal ? 0.01 : 1);
        return at(
            path.string(), [&, parts = readObj(path)]() mutable { return mapFromLevel(std::move(parts), scaled); });
    }
    if (hasExtension(path, kMeshExtensions))
        return moduleReader("sightline-meshes")(path, options, setting);
    refuse("{}: is not {}", path.string(), geometryKinds());
}

} // namespace

bool isMadeUp(const std::string& id)
{
    constexpr std::array kStems{"terrain#", "solid#", "foliage#", "lamp#", "zone#", "mesh#"};
    return std::ranges::any_of(kStems, [&](const char* stem) { return id.starts_with(stem); });
}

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

NamedMapReader namedMapReader(
    const Path& folder, const References& references, const std::shared_ptr<GeometryFiles>& files)
{
    return [=](const std::string& name, const MapOptions& options) {
        return files->read(references.find(folder, name), options);
    };
}

std::string geometryKinds()
{
    return fmt::format("a heightmap ({} {}) or a mesh ({})", kRasterExtensions, kRawExtensions, kMeshExtensions);
}

GeometryFiles::GeometryFiles(Path mapsFolder, bool toStore)
    : m_mapsFolder(std::move(mapsFolder))
    , m_room(toStore ? std::optional(limits::kStoredSamples) : std::nullopt)
{
}

MapFile GeometryFiles::read(const Path& path, MapOptions options, std::string_view matchAxes)
{
    openFile(path); // Only a plain local file may reach the libraries, which would also follow URLs.
    for (const MapAxes axes : allOf<MapAxes>())
        options.axes = !options.axes && nameOf(axes) == matchAxes ? axes : options.axes;
    MapSetting setting{[&, references = References(realPath(path), m_mapsFolder)](const Path& file) {
        if (!isSameFile(file, path))
            references.admit(file);
    }};
    setting.roomInReplay = m_room;
    if (m_firstSurvey && m_firstSurvey->second == options.origin)
        setting.firstPlace = m_firstSurvey->first;

    MapFile file = readByKind(path, options, setting);
    for (Doubt& doubt : file.doubts)
        doubt.cause = fmt::format("{}: {}", path.filename().string(), doubt.cause);
    if (file.place && !m_firstSurvey)
        m_firstSurvey = {*file.place, options.origin};
    if (!file.terrain.empty())
        addSeams(file, path);
    return file;
}

void GeometryFiles::addSeams(MapFile& file, const Path& path)
{
    const TerrainTile tile = file.terrain.front();
    std::erase_if(
        m_tiles, [&](const TerrainTile& other) { return other.id == tile.id && other.origin == tile.origin; });
    for (const TerrainTile& other : m_tiles) {
        if (!file.place && other.origin == tile.origin && other.cell == tile.cell
            && other.heights->columns == tile.heights->columns && other.heights->rows == tile.heights->rows)
            refuse(
                "{}: would overlap the whole of \"{}\", since neither says where it lies; give each its own --origin",
                path.string(), other.id);
    }
    std::ranges::move(seamsOf(tile, m_tiles), std::back_inserter(file.terrain));
    m_tiles.push_back(tile);
    if (m_room)
        *m_room -= std::min(*m_room, tile.heights->values.size());
}

void mergeMap(Map& map, const Map& more, const std::set<std::string>& shared)
{
    const auto keyOf = [&]<class Object>(const Object& object, const auto& placeOf) {
        const bool byPlace = isMadeUp(object.id) || shared.contains(object.id);
        const Vec3 place = byPlace ? placeOf(object) : Vec3{};
        // A wall can become a hedge, but a lamp or a zone may well be named after the thing that it stands on.
        const int family = std::is_same_v<Object, TerrainTile> ? 0
            : std::is_same_v<Object, Lamp>                     ? 1
            : std::is_same_v<Object, Zone>                     ? 2
                                                               : 3;
        return std::tuple(family, isMadeUp(object.id) ? object.id.substr(0, object.id.find('#')) : object.id,
            object.appears, place.x, place.y, place.z);
    };
    std::set<std::tuple<int, std::string, Tick, double, double, double>> given;
    forEachKindOfObject(more, [&](const auto& objects, const auto& placeOf) {
        for (const auto& object : objects)
            given.insert(keyOf(object, placeOf));
    });
    const std::string firstTile = map.terrain.empty() ? "" : map.terrain.front().id;
    forEachKindOfObject(map, [&](auto& objects, const auto& placeOf) {
        std::erase_if(objects, [&](const auto& object) { return given.contains(keyOf(object, placeOf)); });
    });
    map.append(more);
    // The cells of grid sight count from the first tile.
    if (const auto first = std::ranges::find(map.terrain, firstTile, &MapObject::id); first != map.terrain.end())
        std::rotate(map.terrain.begin(), first, first + 1);
}

std::set<std::string> idsOf(const Map& map)
{
    std::set<std::string> ids;
    forEachKindOfObject(map, [&](const auto& objects, const auto&) {
        for (const MapObject& object : objects)
            ids.insert(object.id);
    });
    return ids;
}

} // namespace sightline
