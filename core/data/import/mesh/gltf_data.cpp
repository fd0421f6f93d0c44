#include "core/data/import/mesh/gltf_data.h"

#include "core/foundation/bytes.h"
#include "core/foundation/json.h"
#include "core/foundation/platform.h"

#include <charconv>
#include <nettle/base64.h>
#include <span>

namespace sightline {
namespace {

enum ComponentType { Byte = 5120, UnsignedByte, Short, UnsignedShort, UnsignedInt = 5125, Float };

/// Calls `visit` with a value of that type.
auto withComponent(int type, const auto& visit)
{
    switch (type) {
    case Byte: return visit(std::int8_t{});
    case UnsignedByte: return visit(std::uint8_t{});
    case Short: return visit(std::int16_t{});
    case UnsignedShort: return visit(std::uint16_t{});
    case UnsignedInt: return visit(std::uint32_t{});
    case Float: return visit(float{});
    default: refuse("an accessor has the component type {}, which glTF has not", type);
    }
}

double normalisedValue(double value, int type)
{
    return type == Float ? value : std::max(-1.0, value / withComponent(type, [](auto one) {
        return static_cast<double>(std::numeric_limits<decltype(one)>::max());
    }));
}

std::string fromBase64(std::string_view text)
{
    std::string bytes(BASE64_DECODE_LENGTH(text.size()), '\0');
    std::size_t size = 0;
    base64_decode_ctx context{};
    base64_decode_init(&context);
    if (base64_decode_update(&context, &size, reinterpret_cast<std::uint8_t*>(bytes.data()), text.size(), text.data())
        == 0)
        refuse("a buffer's data is not Base64");
    bytes.resize(size);
    return bytes;
}

std::string fileNameIn(std::string uri)
{
    for (std::size_t place = 0; place + 2 < uri.size(); ++place) {
        unsigned byte = 0;
        if (uri[place] == '%' && std::from_chars(&uri[place + 1], &uri[place + 3], byte, 16).ptr == &uri[place + 3])
            uri.replace(place, 3, 1, static_cast<char>(byte));
    }
    return uri;
}

std::string_view partOf(std::string_view bytes, const Gltf& range)
{
    ByteReader reader(bytes);
    reader.take(range.value("byteOffset", std::size_t{0}));
    return reader.take(range.at("byteLength").get<std::size_t>());
}

} // namespace

GltfData::GltfData(const Path& path, MapSetting setting, GltfCodecs codecs)
    : m_path(path)
    , m_setting(std::move(setting))
    , m_codecs(codecs)
{
    const std::string bytes = readFile(path, limits::kInflatedBytes);
    ByteReader reader(bytes);
    if (!bytes.starts_with("glTF")) {
        m_file = parseJson<Gltf>(bytes);
        return;
    }
    m_file = parseJson<Gltf>(reader.take(reader.read<std::array<std::uint32_t, 5>>()[3]));
    if (reader.remaining() > 0)
        m_binary = reader.take(reader.read<std::array<std::uint32_t, 2>>()[0]);
}

const Gltf& GltfData::entry(const char* list, const Gltf& index) const
{
    if (!index.is_number_unsigned() || !m_file.contains(list) || index.get<std::size_t>() >= m_file.at(list).size())
        refuse("is damaged: its {} have no number {}", list, index.dump());
    return m_file.at(list).at(index.get<std::size_t>());
}

const Gltf& GltfData::extension(const Gltf& object, const char* name)
{
    static const Gltf none;
    return object.contains("extensions") && object.at("extensions").contains(name) ? object.at("extensions").at(name)
                                                                                   : none;
}

void GltfData::spend(std::size_t count)
{
    m_spent += std::min(count, limits::kMeshValues) + 1;
    if (m_spent > limits::kMeshValues)
        refuse("has more than {} vertices and indices, counting each instance; export its collision shapes",
            limits::kMeshValues);
}

std::string_view GltfData::buffer(const Gltf& index)
{
    const Gltf& described = entry("buffers", index);
    if (!described.contains("uri"))
        return m_binary;
    const auto [bytes, fresh] = m_buffers.try_emplace(index.get<std::size_t>());
    const auto& uri = described.at("uri").get_ref<const std::string&>();
    if (fresh && uri.starts_with("data:")) {
        bytes->second = fromBase64(std::string_view(uri).substr(uri.find(',') + 1));
    } else if (fresh) {
        // Some exporters write a % in a name as it is.
        std::error_code ignored;
        const bool isAsWritten = hostOf(uri).empty() && std::filesystem::exists(m_path.parent_path() / uri, ignored);
        const Path file = m_path.parent_path() / (isAsWritten ? uri : fileNameIn(uri));
        m_setting.admit(file);
        bytes->second = readFile(file, limits::kInflatedBytes - m_bytes);
        m_bytes += bytes->second.size();
    }
    return bytes->second;
}

std::string_view GltfData::view(const Gltf& index)
{
    const Gltf& described = entry("bufferViews", index);
    const Gltf& compression = extension(described, "EXT_meshopt_compression");
    if (compression.is_null() || m_codecs.meshopt == nullptr)
        return partOf(buffer(described.at("buffer")), described);
    const auto [bytes, fresh] = m_decodedViews.try_emplace(index.get<std::size_t>());
    if (fresh) {
        const double size = compression.at("count").get<double>() * compression.at("byteStride").get<double>();
        if (!(size >= 0 && size <= static_cast<double>(limits::kInflatedBytes - m_bytes)))
            refuse("its buffers inflate to more than {} MB", limits::kInflatedBytes >> 20);
        m_bytes += static_cast<std::size_t>(size);
        bytes->second = m_codecs.meshopt(partOf(buffer(compression.at("buffer")), compression), compression);
    }
    return bytes->second;
}

void GltfData::readInto(std::vector<double>& values, const Gltf& source, int type, std::size_t width, bool normalised)
{
    ByteReader whole(view(source.at("bufferView")));
    whole.take(source.value("byteOffset", std::size_t{0}));
    withComponent(type, [&]<class Component>(Component) {
        const std::size_t size = width * sizeof(Component);
        const std::size_t stride
            = std::max(size, entry("bufferViews", source.at("bufferView")).value("byteStride", size));
        for (std::size_t index = 0; index < values.size(); ++index) {
            whole.take(index > 0 && index % width == 0 ? stride - size : 0);
            values[index] = whole.read<Component>();
            values[index] = normalised ? normalisedValue(values[index], type) : values[index];
        }
    });
}

std::vector<double> GltfData::values(const Gltf& accessorIndex, std::size_t width)
{
    const Gltf& accessor = entry("accessors", accessorIndex);
    const auto count = accessor.at("count").get<std::size_t>();
    if (accessor.at("type") != (width == 1 ? "SCALAR" : fmt::format("VEC{}", width)))
        refuse("is damaged: accessor {} does not hold {} for each element", accessorIndex.dump(),
            counted(width, "number"));
    spend(count);
    const auto type = accessor.at("componentType").get<int>();
    const bool normalised = accessor.value("normalized", false);
    std::vector<double> values(count * width);
    if (accessor.contains("bufferView"))
        readInto(values, accessor, type, width, normalised);
    if (!accessor.contains("sparse"))
        return values;

    const Gltf& sparse = accessor.at("sparse");
    std::vector<double> places(std::min(count, sparse.at("count").get<std::size_t>()));
    std::vector<double> changed(places.size() * width);
    readInto(places, sparse.at("indices"), sparse.at("indices").at("componentType").get<int>(), 1, false);
    readInto(changed, sparse.at("values"), type, width, normalised);
    for (std::size_t index = 0; index < places.size(); ++index) {
        if (!(places[index] >= 0 && places[index] < static_cast<double>(count)))
            refuse("is damaged: a sparse accessor changes an element that it has not");
        std::copy_n(&changed[index * width], width, &values[static_cast<std::size_t>(places[index]) * width]);
    }
    return values;
}

Mesh GltfData::dracoMesh(const Gltf& compression, const Gltf& positionsIndex)
{
    if (m_codecs.draco == nullptr)
        refuse("is compressed with Draco; export it without");
    const Gltf& accessor = entry("accessors", positionsIndex);
    spend(accessor.at("count").get<std::size_t>());
    Mesh mesh = m_codecs.draco(
        view(compression.at("bufferView")), compression.at("attributes").at("POSITION").get<std::uint32_t>());
    spend(3 * mesh.triangles.size());
    const auto type = accessor.at("componentType").get<int>();
    for (Vec3& vertex : accessor.value("normalized", false) ? std::span(mesh.vertices) : std::span<Vec3>{})
        vertex = {normalisedValue(vertex.x, type), normalisedValue(vertex.y, type), normalisedValue(vertex.z, type)};
    return mesh;
}

} // namespace sightline
