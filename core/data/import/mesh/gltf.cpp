#include "core/data/import/mesh/gltf.h"

#include "core/data/import/mesh/level.h"
#include "core/foundation/limits.h"

#include <set>

namespace sightline {
namespace {

const Gltf& listIn(const Gltf& object, const char* name)
{
    static const Gltf none = Gltf::array();
    return object.contains(name) ? object.at(name) : none;
}

struct NodePlace {
    Basis basis;
    Vec3 origin;

    Vec3 operator()(const Vec3& own) const { return origin + basis(own); }
    NodePlace operator()(const NodePlace& own) const { return {basis(own.basis), (*this)(own.origin)}; }

    static NodePlace of(const double* moved, const double* turned, const double* scaled)
    {
        const Vec3 axis{turned[0], turned[1], turned[2]};
        const double squared = std::max(kTolerance, dot(axis, axis) + turned[3] * turned[3]);
        const auto turn = [&](const Vec3& vector) {
            const Vec3 twice = cross(axis, vector) * (2 / squared);
            return vector + twice * turned[3] + cross(axis, twice);
        };
        return {{turn({scaled[0], 0, 0}), turn({0, scaled[1], 0}), turn({0, 0, scaled[2]})},
            {moved[0], moved[1], moved[2]}};
    }

    static NodePlace of(const Gltf& node)
    {
        if (!node.contains("matrix"))
            return of(node.value("translation", std::array{0.0, 0.0, 0.0}).data(),
                node.value("rotation", std::array{0.0, 0.0, 0.0, 1.0}).data(),
                node.value("scale", std::array{1.0, 1.0, 1.0}).data());
        const auto matrix = node.at("matrix").get<std::array<double, 16>>();
        const auto column
            = [&](std::size_t index) { return Vec3{matrix[4 * index], matrix[4 * index + 1], matrix[4 * index + 2]}; };
        return {{column(0), column(1), column(2)}, column(3)};
    }
};

class GltfScene {
public:
    explicit GltfScene(GltfData& data)
        : m_data(data)
    {
    }

    std::vector<LevelPart> read(Doubts& doubts)
    {
        checkExtensions();
        const Gltf& file = m_data.file();
        for (const Gltf& root : file.contains("scenes")
                ? listIn(m_data.entry("scenes", file.value("scene", Gltf(0U))), "nodes")
                : parentless())
            addNode(root, {});
        if (m_skinned > 0)
            doubts.push_back(storedDoubt("input",
                fmt::format("{} taken as it was bound, and not as its joints pose it",
                    counted(m_skinned, "skinned mesh is", "skinned meshes are each")),
                "apply the pose when you export, or leave it out with --leave-out"));
        return std::move(m_parts);
    }

private:
    /// Those that change only how a thing looks do not matter.
    void checkExtensions() const
    {
        constexpr std::array kHarmless{"material", "texture", "light", "audio", "animation",
            "KHR_draco_mesh_compression", "KHR_mesh_quantization", "KHR_node_visibility", "EXT_mesh_gpu_instancing",
            "EXT_meshopt_compression"};
        for (const Gltf& entry : listIn(m_data.file(), "extensionsRequired")) {
            const auto name = entry.get<std::string>();
            if (std::ranges::none_of(kHarmless, [&](const char* word) { return name.find(word) != std::string::npos; }))
                refuse("needs the extension {}; export it without", name);
        }
    }

    Gltf parentless() const
    {
        std::set<std::size_t> roots;
        for (std::size_t index = 0; index < listIn(m_data.file(), "nodes").size(); ++index)
            roots.insert(index);
        for (const Gltf& node : listIn(m_data.file(), "nodes")) {
            for (const Gltf& child : listIn(node, "children"))
                roots.erase(child.get<std::size_t>());
        }
        return roots;
    }

    void addNode(const Gltf& index, const NodePlace& parent)
    {
        constexpr std::size_t kDeepest = 256;
        const Gltf& node = m_data.entry("nodes", index);
        if (!m_visited.insert(index.get<std::size_t>()).second)
            refuse("node {} is listed twice", index.dump());
        if (m_names.size() == kDeepest)
            refuse("its nodes are nested more than {} deep", kDeepest);
        if (const Gltf& visibility = GltfData::extension(node, "KHR_node_visibility");
            !visibility.is_null() && !visibility.value("visible", true))
            return;
        const NodePlace place = parent(NodePlace::of(node));
        m_skinned += node.contains("mesh") && node.contains("skin") ? 1 : 0;
        for (const NodePlace& instance : node.contains("mesh") ? instancesOf(node) : std::vector<NodePlace>{})
            addMesh(node, place(instance));
        m_names.push_back(node.value("name", ""));
        for (const Gltf& child : listIn(node, "children"))
            addNode(child, place);
        m_names.pop_back();
    }

    std::vector<NodePlace> instancesOf(const Gltf& node)
    {
        const Gltf& instancing = GltfData::extension(node, "EXT_mesh_gpu_instancing");
        if (instancing.is_null() || instancing.at("attributes").empty())
            return {{}};
        const Gltf& attributes = instancing.at("attributes");
        const auto count = m_data.entry("accessors", attributes.front()).at("count").get<std::size_t>();
        m_data.spend(count);
        const auto valuesOf = [&](const char* name, std::vector<double> usual) {
            std::vector<double> values
                = attributes.contains(name) ? m_data.values(attributes.at(name), usual.size()) : std::vector<double>{};
            while (values.size() < count * usual.size())
                values.insert(values.end(), usual.begin(), usual.end());
            return values;
        };
        const auto moved = valuesOf("TRANSLATION", {0, 0, 0});
        const auto turned = valuesOf("ROTATION", {0, 0, 0, 1});
        const auto scaled = valuesOf("SCALE", {1, 1, 1});
        std::vector<NodePlace> places(count);
        for (std::size_t index = 0; index < count; ++index)
            places[index] = NodePlace::of(&moved[3 * index], &turned[4 * index], &scaled[3 * index]);
        return places;
    }

    void addMesh(const Gltf& node, const NodePlace& place)
    {
        const Gltf& described = m_data.entry("meshes", node.at("mesh"));
        LevelPart part{node.value("name", ""), m_names};
        part.within.push_back(described.value("name", ""));
        // An unnamed node goes by the nearest name.
        for (auto name = part.within.rbegin(); name != part.within.rend() && part.name.empty(); ++name)
            part.name = *name;
        const bool mirrored = dot(cross(place.basis.right, place.basis.forward), place.basis.up) < 0;
        m_data.spend(part.within.size());
        for (const Gltf& primitive : listIn(described, "primitives")) {
            const Mesh mesh = meshOf(primitive, listIn(node.contains("weights") ? node : described, "weights"));
            part.materials.emplace_back(part.mesh.triangles.size(),
                primitive.contains("material") ? m_data.entry("materials", primitive.at("material")).value("name", "")
                                               : "");
            const auto first = static_cast<std::uint32_t>(part.mesh.vertices.size());
            for (const Vec3& vertex : mesh.vertices)
                part.mesh.vertices.push_back(place(vertex));
            for (const auto& [a, b, c] : mesh.triangles)
                part.mesh.triangles.push_back({first + a, first + (mirrored ? c : b), first + (mirrored ? b : c)});
        }
        m_parts.push_back(std::move(part));
    }

    Mesh meshOf(const Gltf& primitive, const Gltf& weights)
    {
        constexpr int kTriangles = 4; // Points and lines come before, and strips and fans after.
        const int mode = primitive.value("mode", kTriangles);
        m_data.spend(0);
        if (mode < kTriangles || !primitive.at("attributes").contains("POSITION"))
            return {};
        const Gltf& positions = primitive.at("attributes").at("POSITION");
        const Gltf& draco = GltfData::extension(primitive, "KHR_draco_mesh_compression");
        Mesh mesh = draco.is_null() ? Mesh{} : m_data.dracoMesh(draco, positions);
        const auto move = [&](const Gltf& accessor, double weight, bool first) {
            const std::vector<double> values = m_data.values(accessor, 3);
            mesh.vertices.resize(first ? values.size() / 3 : mesh.vertices.size());
            for (std::size_t index = 0; index < std::min(mesh.vertices.size(), values.size() / 3); ++index)
                mesh.vertices[index] = mesh.vertices[index]
                    + Vec3{values[3 * index], values[3 * index + 1], values[3 * index + 2]} * weight;
        };
        if (draco.is_null()) {
            move(positions, 1, true);
            addTriangles(mesh, primitive, mode - kTriangles);
        }
        const Gltf& targets = listIn(primitive, "targets");
        for (std::size_t index = 0; index < std::min(targets.size(), weights.size()); ++index) {
            if (weights.at(index) != 0 && targets.at(index).contains("POSITION"))
                move(targets.at(index).at("POSITION"), weights.at(index).get<double>(), false);
        }
        return mesh;
    }

    /// `layout` is 0 for a list, 1 for a strip and 2 for a fan.
    void addTriangles(Mesh& mesh, const Gltf& primitive, int layout)
    {
        const bool indexed = primitive.contains("indices");
        const std::vector<double> indices = indexed ? m_data.values(primitive.at("indices"), 1) : std::vector<double>{};
        const auto corner = [&](std::size_t place) {
            if (indexed && !(indices[place] >= 0 && indices[place] < static_cast<double>(mesh.vertices.size())))
                refuse("is damaged: a triangle names vertex {} of {}", indices[place], mesh.vertices.size());
            return indexed ? static_cast<std::uint32_t>(indices[place]) : static_cast<std::uint32_t>(place);
        };
        for (std::size_t last = 2; last < (indexed ? indices.size() : mesh.vertices.size());
            last += layout == 0 ? 3 : 1) {
            const bool backward = layout == 1 && last % 2 == 1;
            mesh.triangles.push_back({corner(layout == 2 ? 0 : last - 2), corner(backward ? last : last - 1),
                corner(backward ? last - 1 : last)});
        }
    }

    GltfData& m_data;
    std::vector<LevelPart> m_parts;
    std::vector<std::string> m_names; ///< Of the nodes above.
    std::set<std::size_t> m_visited;
    std::size_t m_skinned = 0;
};

} // namespace

MapFile readGltf(const Path& path, const MapOptions& options, const MapSetting& setting, const GltfCodecs& codecs)
{
    checkSize(path, limits::kInflatedBytes);
    return at(path.string(), [&] {
        Doubts doubts;
        std::vector<LevelPart> parts;
        try {
            GltfData data(path, setting, codecs);
            parts = GltfScene(data).read(doubts);
        } catch (const Gltf::exception& error) {
            const std::string_view message = error.what();
            refuse("is not a glTF 2 scene: {}", message.substr(message.find("] ") + 2));
        }
        MapFile file = mapFromLevel(std::move(parts), options);
        file.doubts.insert(file.doubts.end(), doubts.begin(), doubts.end());
        return file;
    });
}

} // namespace sightline
