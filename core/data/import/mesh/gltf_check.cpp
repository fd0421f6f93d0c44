#include "core/data/import/mesh/gltf_check.h"

#include "core/foundation/bytes.h"
#include "core/foundation/json.h"

namespace sightline {
namespace {

using Gltf = nlohmann::json;

const Gltf& listIn(const Gltf& object, const char* name)
{
    static const Gltf none = Gltf::array();
    return object.contains(name) ? object.at(name) : none;
}

void checkExtensions(const Gltf& file)
{
    for (const Gltf& entry : listIn(file, "extensionsRequired")) {
        const auto name = entry.get<std::string>();
        const auto mentions = [&](const char* word) { return name.find(word) != std::string::npos; };
        if (std::ranges::none_of(std::array{"material", "texture", "light", "draco"}, mentions))
            refuse("needs the extension {}; export it without", name);
    }
    if (std::ranges::count(listIn(file, "extensionsUsed"), Gltf("EXT_mesh_gpu_instancing")) > 0)
        refuse("uses GPU instancing; export it with a node for each instance");
}

/// Assimp recurses through the nodes, once for each time that one is listed.
void checkTree(const Gltf& nodes, const Gltf& roots)
{
    constexpr std::size_t kDeepest = 256;
    const std::size_t none = nodes.size();
    std::vector<std::size_t> parents(none, none);
    std::vector<bool> listed(none);
    const auto adopt = [&](const Gltf& children, std::size_t parent) {
        for (const Gltf& child : children) {
            const auto index = child.get<std::size_t>();
            if (index >= none || listed[index])
                refuse("node {} is missing or is listed twice", index);
            listed[index] = true;
            parents[index] = parent;
        }
    };
    adopt(roots, none);
    for (std::size_t node = 0; node < none; ++node)
        adopt(listIn(nodes.at(node), "children"), node);
    for (std::size_t node = 0; node < none; ++node) {
        for (std::size_t depth = 0, above = node; above != none; above = parents[above]) {
            if (++depth > kDeepest)
                refuse("its nodes are nested more than {} deep", kDeepest);
        }
    }
}

class GltfTally {
public:
    explicit GltfTally(const Gltf& file)
        : m_file(file)
    {
    }

    std::size_t trianglesUnder(const Gltf& indices)
    {
        std::size_t triangles = 0;
        for (const Gltf& index : indices) {
            const Gltf& node = m_file.at("nodes").at(index.get<std::size_t>());
            triangles += trianglesUnder(listIn(node, "children"));
            if (!node.contains("mesh"))
                continue;
            for (const Gltf& primitive :
                listIn(m_file.at("meshes").at(node.at("mesh").get<std::size_t>()), "primitives"))
                triangles += trianglesOf(primitive);
        }
        return triangles;
    }

    /// Counts an accessor's values toward the limit.
    std::size_t spend(const Gltf& accessor)
    {
        const auto count = accessor.at("count").get<std::size_t>();
        m_spent += std::min(count, limits::kMeshValues) + 1;
        if (m_spent > limits::kMeshValues)
            refuse("has more than {} vertices and indices, counting each instance; export its collision shapes",
                limits::kMeshValues);
        return count;
    }

private:
    std::size_t trianglesOf(const Gltf& primitive)
    {
        constexpr int kFloats = 5126;
        constexpr int kTriangles = 4; // Strips and fans follow.
        const auto accessorOf
            = [&](const Gltf& index) -> const Gltf& { return m_file.at("accessors").at(index.get<std::size_t>()); };
        const Gltf& positions = accessorOf(primitive.at("attributes").at("POSITION"));
        if (positions.at("componentType") != kFloats)
            refuse("its positions are quantised; export it without mesh compression");
        const std::size_t vertices = spend(positions);
        const std::size_t corners
            = primitive.contains("indices") ? spend(accessorOf(primitive.at("indices"))) : vertices;
        const int mode = primitive.value("mode", kTriangles);
        return mode < kTriangles || corners < 3 ? 0 : mode == kTriangles ? corners / 3 : corners - 2;
    }

    const Gltf& m_file;
    std::size_t m_spent = 0;
};

} // namespace

std::size_t checkGltf(std::string_view bytes)
{
    if (bytes.starts_with("glTF")) {
        ByteReader reader(bytes);
        const auto head = reader.read<std::array<std::uint32_t, 5>>();
        bytes = reader.take(head[3]);
    }
    const auto file = parseJson<Gltf>(bytes);
    try {
        checkExtensions(file);
        const Gltf& roots = listIn(file.at("scenes").at(file.value("scene", std::size_t{0})), "nodes");
        checkTree(listIn(file, "nodes"), roots);
        for (const Gltf& accessor : listIn(file, "accessors"))
            GltfTally(file).spend(accessor);
        return GltfTally(file).trianglesUnder(roots);
    } catch (const Gltf::exception& error) {
        const std::string_view message = error.what();
        refuse("is not a glTF 2 scene: {}", message.substr(message.find("] ") + 2));
    }
}

} // namespace sightline
