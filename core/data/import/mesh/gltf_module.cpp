#include "core/data/import/mesh/gltf.h"
#include "core/data/import/module.h"
#include "core/foundation/limits.h"

#include <draco/compression/decode.h>
#include <meshoptimizer.h>

namespace sightline {
namespace {

Mesh fromDraco(std::string_view bytes, std::uint32_t positions)
{
    draco::DecoderBuffer buffer;
    buffer.Init(bytes.data(), bytes.size());
    const auto decoded = draco::Decoder().DecodeMeshFromBuffer(&buffer);
    const draco::PointAttribute* attribute
        = decoded.ok() ? decoded.value()->GetAttributeByUniqueId(positions) : nullptr;
    if (attribute == nullptr)
        refuse("is damaged: a Draco mesh cannot be decoded");
    const draco::Mesh& source = *decoded.value();
    Mesh mesh;
    for (draco::PointIndex point(0); point < source.num_points(); ++point) {
        std::array<double, 3> place{};
        attribute->ConvertValue<double>(attribute->mapped_index(point), 3, place.data());
        mesh.vertices.push_back({place[0], place[1], place[2]});
    }
    for (draco::FaceIndex index(0); index < source.num_faces(); ++index) {
        const draco::Mesh::Face& face = source.face(index);
        if (std::ranges::max(mesh.triangles.emplace_back(std::array{face[0].value(), face[1].value(), face[2].value()}))
            >= mesh.vertices.size())
            refuse("is damaged: a Draco triangle names a vertex that is not there");
    }
    return mesh;
}

std::string fromMeshopt(std::string_view bytes, const Gltf& extension)
{
    const auto count = extension.at("count").get<std::size_t>();
    const auto stride = extension.at("byteStride").get<std::size_t>();
    const auto mode = extension.at("mode").get<std::string>();
    const std::string filter = extension.value("filter", "NONE");
    // The library asserts these, where it should refuse.
    const bool fits = mode == "ATTRIBUTES"
        ? stride > 0 && stride <= 256 && stride % 4 == 0 && (filter != "QUATERNION" || stride == 8)
        : (stride == 2 || stride == 4) && filter == "NONE" && (mode != "TRIANGLES" || count % 3 == 0);
    using Decoder = int (*)(void*, std::size_t, std::size_t, const unsigned char*, std::size_t);
    const Decoder decode = mode == "ATTRIBUTES" ? meshopt_decodeVertexBuffer
        : mode == "TRIANGLES"                   ? Decoder{meshopt_decodeIndexBuffer}
                                                : Decoder{meshopt_decodeIndexSequence};
    std::string decoded(fits ? count * stride : 0, '\0');
    if (!fits
        || decode(decoded.data(), count, stride, reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size())
            != 0)
        refuse("a buffer's meshopt compression cannot be decoded; export it without");
    if (filter == "QUATERNION")
        meshopt_decodeFilterQuat(decoded.data(), count, stride);
    else if (filter == "EXPONENTIAL")
        meshopt_decodeFilterExp(decoded.data(), count, stride);
    return decoded;
}

} // namespace
} // namespace sightline

sightline::MapFileReader sightlineMapReader()
{
    using namespace sightline;
    return [](const Path& path, const MapOptions& options, const MapSetting& setting) {
        return readGltf(path, options, setting, {fromDraco, fromMeshopt});
    };
}
