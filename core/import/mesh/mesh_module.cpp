#include "core/import/mesh/level.h"
#include "core/import/mesh/polygon.h"
#include "core/import/module.h"

#include <assimp/Importer.hpp>
#include <assimp/postprocess.h>
#include <assimp/scene.h>

#include <map>
#include <span>

// Assimp keeps floats, which step 3 cm at the coordinates of a national grid, so OBJ is read in doubles.
#define TINYOBJLOADER_IMPLEMENTATION
#define TINYOBJLOADER_USE_DOUBLE
#include <tiny_obj_loader.h>

namespace sightline {
namespace {

std::vector<LevelPart> readObj(const Path& path)
{
    std::ifstream stream = openFile(path);
    tinyobj::attrib_t attributes;
    std::vector<tinyobj::shape_t> shapes;
    std::vector<tinyobj::material_t> materials;
    std::string warning;
    std::string error;
    // Its own triangulation leaves holes in some polygons.
    if (!tinyobj::LoadObj(&attributes, &shapes, &materials, &warning, &error, &stream, nullptr, false))
        refuse("cannot be read as OBJ: {}", trimmed(error));

    const std::vector<double>& coordinates = attributes.vertices;
    std::vector<LevelPart> parts;
    for (const tinyobj::shape_t& shape : shapes) {
        Mesh mesh;
        std::map<int, std::uint32_t> renumbered;
        std::vector<std::uint32_t> corners;
        for (const tinyobj::index_t& index : shape.mesh.indices) {
            const int vertex = index.vertex_index;
            const std::size_t first = static_cast<std::size_t>(vertex) * 3;
            if (vertex < 0 || first + 2 >= coordinates.size())
                refuse("a face names vertex {}, which the file does not have", vertex + 1);
            const auto [entry, fresh] = renumbered.emplace(vertex, mesh.vertices.size());
            if (fresh)
                mesh.vertices.push_back({coordinates[first], coordinates[first + 1], coordinates[first + 2]});
            corners.push_back(entry->second);
        }
        auto next = corners.begin();
        for (const auto sides : shape.mesh.num_face_vertices) {
            addPolygon(mesh, {next, next + sides});
            next += sides;
        }
        if (next != corners.end())
            refuse("a face has more than 255 corners; triangulate it when you export");
        parts.push_back({shape.name, std::move(mesh)});
    }
    return parts;
}

void addNode(const aiScene& scene, const aiNode& node, aiMatrix4x4t<double> placement, std::vector<LevelPart>& parts)
{
    placement *= static_cast<aiMatrix4x4t<double>>(node.mTransformation);
    const bool mirrored = placement.Determinant() < 0;
    Mesh whole;
    for (unsigned slot = 0; slot < node.mNumMeshes; ++slot) {
        const aiMesh& mesh = *scene.mMeshes[node.mMeshes[slot]];
        const auto first = static_cast<std::uint32_t>(whole.vertices.size());
        for (const aiVector3D& own : std::span(mesh.mVertices, mesh.mNumVertices)) {
            const auto placed = placement * aiVector3t<double>(own.x, own.y, own.z);
            whole.vertices.push_back({placed.x, placed.y, placed.z});
        }
        for (const aiFace& face : std::span(mesh.mFaces, mesh.mNumFaces)) {
            if (face.mNumIndices == 3)
                whole.triangles.push_back({first + face.mIndices[0], first + face.mIndices[mirrored ? 2 : 1],
                    first + face.mIndices[mirrored ? 1 : 2]});
        }
    }
    parts.push_back({node.mName.C_Str(), std::move(whole)});
    for (const aiNode* child : std::span(node.mChildren, node.mNumChildren))
        addNode(scene, *child, placement, parts);
}

std::vector<LevelPart> readGltf(const Path& path)
{
    Assimp::Importer importer;
    const aiScene* scene = importer.ReadFile(path.string(), aiProcess_Triangulate);
    if (scene == nullptr || scene->mRootNode == nullptr)
        refuse("cannot be read as glTF: {}", importer.GetErrorString());
    std::vector<LevelPart> parts;
    addNode(*scene, *scene->mRootNode, {}, parts);
    return parts;
}

Map readLevel(const Path& path, const MapOptions& options)
{
    return at(path.string(),
        [&] { return mapFromLevel(extensionOf(path) == ".obj" ? readObj(path) : readGltf(path), options); });
}

} // namespace
} // namespace sightline

sightline::MapFileReader sightlineMapReader()
{
    return sightline::readLevel;
}
