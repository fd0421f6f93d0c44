#include "core/data/import/mesh/gltf_check.h"
#include "core/data/import/mesh/level.h"
#include "core/data/import/module.h"
#include "core/foundation/limits.h"

#include <assimp/BaseImporter.h>
#include <assimp/DefaultIOSystem.h>
#include <assimp/Importer.hpp>
#include <assimp/importerdesc.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <charconv>
#include <span>

namespace sightline {
namespace {

/// A buffer is named by a URI, and must be a plain file: a pipe would hang us.
struct PlainFiles : Assimp::DefaultIOSystem {
    std::function<void(const Path&)> admit;
    Assimp::IOStream* Open(const char* name, const char* mode) override
    {
        std::string decoded = name;
        for (std::size_t place = 0; place + 2 < decoded.size(); ++place) {
            unsigned byte = 0;
            if (decoded[place] == '%'
                && std::from_chars(&decoded[place + 1], &decoded[place + 3], byte, 16).ptr == &decoded[place + 3])
                decoded.replace(place, 3, 1, static_cast<char>(byte));
        }
        for (const char* file : {name, decoded.c_str()}) {
            if (std::error_code ignored; std::filesystem::is_regular_file(file, ignored)) {
                admit(file);
                return DefaultIOSystem::Open(file, mode);
            }
        }
        return nullptr;
    }
};

/// Assimp tells a format by its content, so a file could otherwise choose among dozens of parsers.
void keepOnlyGltf(Assimp::Importer& importer)
{
    for (std::size_t index = importer.GetImporterCount(); index-- > 0;) {
        if (std::string_view(importer.GetImporterInfo(index)->mName).starts_with("glTF2"))
            continue;
        const std::unique_ptr<Assimp::BaseImporter> other(importer.GetImporter(index));
        importer.UnregisterLoader(other.get());
    }
}

void addNode(const aiScene& scene, const aiNode& node, aiMatrix4x4t<double> placement, std::vector<LevelPart>& parts)
{
    placement *= static_cast<aiMatrix4x4t<double>>(node.mTransformation);
    const bool mirrored = placement.Determinant() < 0;
    LevelPart part{node.mName.C_Str()};
    // Assimp calls an unnamed node "nodes[3]". Its parent and its mesh then say what it is.
    const bool unnamed = part.name.starts_with("nodes[");
    if (unnamed && node.mParent != nullptr)
        part.within = node.mParent->mName.C_Str();
    for (unsigned slot = 0; slot < node.mNumMeshes; ++slot) {
        const aiMesh& mesh = *scene.mMeshes[node.mMeshes[slot]];
        part.within += unnamed ? fmt::format("/{}", mesh.mName.C_Str()) : "";
        const auto first = static_cast<std::uint32_t>(part.mesh.vertices.size());
        for (const aiVector3D& own : std::span(mesh.mVertices, mesh.mNumVertices)) {
            const auto placed = placement * aiVector3t<double>(own.x, own.y, own.z);
            part.mesh.vertices.push_back({placed.x, placed.y, placed.z});
        }
        for (const aiFace& face : std::span(mesh.mFaces, mesh.mNumFaces)) {
            if (face.mNumIndices == 3)
                part.mesh.triangles.push_back({first + face.mIndices[0], first + face.mIndices[mirrored ? 2 : 1],
                    first + face.mIndices[mirrored ? 1 : 2]});
        }
    }
    parts.push_back(std::move(part));
    for (const aiNode* child : std::span(node.mChildren, node.mNumChildren))
        addNode(scene, *child, placement, parts);
}

std::vector<LevelPart> partsOf(const Path& path, std::size_t promised, const std::function<void(const Path&)>& admit)
{
    auto files = std::make_unique<PlainFiles>();
    files->admit = admit;
    Assimp::Importer importer;
    importer.SetIOHandler(files.release()); // The importer owns it.
    keepOnlyGltf(importer);
    const aiScene* scene = importer.ReadFile(path.string(), aiProcess_Triangulate);
    if (scene == nullptr || scene->mRootNode == nullptr)
        refuse("cannot be read as glTF: {}", importer.GetErrorString());
    std::vector<LevelPart> parts;
    addNode(*scene, *scene->mRootNode, {}, parts);
    std::size_t triangles = 0;
    for (const LevelPart& part : parts)
        triangles += part.mesh.triangles.size();
    if (triangles < promised) // Assimp drops a face with a bad index.
        refuse("is damaged: only {} of its {} triangles can be read", triangles, promised);
    return parts;
}

Map readGltf(const Path& path, const MapOptions& options, const std::function<void(const Path&)>& admit)
{
    std::string bytes = readFile(path, limits::kInflatedBytes);
    return at(path.string(), [&] {
        const std::size_t promised = checkGltf(std::exchange(bytes, {}));
        return mapFromLevel(partsOf(path, promised, admit), options);
    });
}

} // namespace
} // namespace sightline

sightline::MapFileReader sightlineMapReader()
{
    return sightline::readGltf;
}
