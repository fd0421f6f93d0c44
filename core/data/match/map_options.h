#pragma once

#include "core/data/match/map.h"
#include "core/foundation/files.h"

namespace sightline {

enum class UpAxis { Y, Z };
constexpr auto namesOf(UpAxis)
{
    return std::array{"y", "z"};
}

/// What a heightmap or a mesh file does not say about itself.
struct MapOptions {
    std::optional<double> cell;
    std::optional<std::array<double, 2>> heights; ///< Metres at the lowest and the highest value of the pixel type.
    bool flip = false; ///< The file's first row is the southern one.
    Vec3 origin; ///< Where the south-west sample, or the mesh's own origin, goes.
    UpAxis up = UpAxis::Y;
    double scale = 1;
    Attitude turn;
    std::vector<std::string> foliageWords; ///< Mesh parts with one of these words in their name are foliage.

    friend bool operator==(const MapOptions&, const MapOptions&) = default;
};

/// Turns a heightmap or a mesh file into geometry. `admit` hears of each further file before it is read, and may
/// refuse.
using MapFileReader = Map (*)(const Path&, const MapOptions&, const std::function<void(const Path&)>& admit);

/// The geometry of the file that a record names.
using NamedMapReader = std::function<Map(const std::string& name, const MapOptions&)>;

} // namespace sightline
