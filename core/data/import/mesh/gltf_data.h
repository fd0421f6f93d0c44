#pragma once

#include "core/data/match/map_options.h"

#include <nlohmann/json.hpp>

namespace sightline {

using Gltf = nlohmann::json;

/// The decoders of compressed meshes. Without one, a file that needs it is refused.
struct GltfCodecs {
    /// A Draco stream's triangles, with the attribute of that id as positions.
    Mesh (*draco)(std::string_view bytes, std::uint32_t positions) = nullptr;
    /// `extension` is a buffer view's EXT_meshopt_compression.
    std::string (*meshopt)(std::string_view bytes, const Gltf& extension) = nullptr;
};

/// A .gltf or .glb: its JSON, and the numbers behind its accessors. A buffer is read only once it is needed.
class GltfData {
public:
    GltfData(const Path& path, MapSetting setting, GltfCodecs codecs);

    const Gltf& file() const { return m_file; }
    /// The entry of a list such as "nodes" that an index names.
    const Gltf& entry(const char* list, const Gltf& index) const;
    /// Null if the object lacks it.
    static const Gltf& extension(const Gltf& object, const char* name);

    /// `width` numbers for each element, with sparse and normalised values worked out.
    std::vector<double> values(const Gltf& accessorIndex, std::size_t width);
    Mesh dracoMesh(const Gltf& compression, const Gltf& positionsIndex);

    /// Counts vertices or indices toward the limit.
    void spend(std::size_t count);

private:
    std::string_view buffer(const Gltf& index);
    std::string_view view(const Gltf& index);
    void readInto(std::vector<double>& values, const Gltf& source, int type, std::size_t width, bool normalised);

    Path m_path;
    MapSetting m_setting;
    GltfCodecs m_codecs;
    Gltf m_file;
    std::string m_binary; ///< Of a .glb.
    std::map<std::size_t, std::string> m_buffers;
    std::map<std::size_t, std::string> m_decodedViews;
    std::size_t m_bytes = 0;
    std::size_t m_spent = 0;
};

} // namespace sightline
