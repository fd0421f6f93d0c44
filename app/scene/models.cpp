#include "app/scene/models.h"

#include "core/data/import/map_files.h"
#include "core/data/import/mesh/level.h"

namespace sightline {

namespace {

Model modelFrom(const Path& file)
{
    constexpr std::size_t kMostTriangles = 20'000; // Each is placed anew on every frame.
    // A glTF model faces +Z, which a level's axes lay to the south.
    const MapFile parts = readGeometryFile(file, {.axes = MapAxes::Sightline, .turn = {180, 0, 0}});
    std::array<Mesh, 2> meshes;
    for (const Solid& solid : parts.solids) {
        Mesh& mesh = meshes[holdsWord(solid.id, {"turret", "gun", "barrel"}) ? 1 : 0];
        const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
        mesh.vertices.insert(mesh.vertices.end(), solid.mesh->vertices.begin(), solid.mesh->vertices.end());
        for (const auto& [a, b, c] : solid.mesh->triangles)
            mesh.triangles.push_back({first + a, first + b, first + c});
    }
    if (const std::size_t count = meshes[0].triangles.size() + meshes[1].triangles.size(); count > kMostTriangles)
        refuse("{}: has {} triangles, and a unit's model may have {}", file.string(), count, kMostTriangles);
    return {std::make_shared<const Mesh>(std::move(meshes[0])), std::make_shared<const Mesh>(std::move(meshes[1]))};
}

} // namespace

Models modelsFor(const Match& match, const Source& source, const std::function<void(const std::string&)>& warn)
{
    std::vector<Path> folders{source.file.parent_path() / "models"};
    if (!source.mapsFolder.empty())
        folders.push_back(source.mapsFolder / "models");
    Models models;
    for (const Path& folder : folders) {
        if (std::error_code ignored; !std::filesystem::is_directory(folder, ignored))
            continue;
        for (const Path& file : filesIn(folder, ".glb .gltf")) {
            try {
                for (const Unit& unit : match.units) {
                    const std::string& type = unit.vehicleType;
                    // A type may stand without its nation, as in a table of figures.
                    if (!models.contains(type)
                        && equalsIgnoringCase(file.stem().string(), type.substr(type.find(':') + 1)))
                        models.emplace(type, modelFrom(file));
                }
            } catch (const InputError& error) {
                warn(fmt::format("{}; its class's shape stands in", error.what()));
            }
        }
    }
    return models;
}

} // namespace sightline
