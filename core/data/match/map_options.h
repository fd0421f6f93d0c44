#pragma once

#include "core/data/match/doubt.h"
#include "core/data/match/map.h"
#include "core/foundation/files.h"

namespace sightline {

enum class UpAxis { Y, Z };
constexpr auto namesOf(UpAxis)
{
    return std::array{"y", "z"};
}

/// What exported a level. Each engine's exporter lays its own axes on the file's in another way.
enum class MapAxes { Sightline, Unreal, Unity, Godot, Blender };
constexpr auto namesOf(MapAxes)
{
    return std::array{"sightline", "unreal", "unity", "godot", "blender"};
}

enum class ByteOrder { Little, Big };
constexpr auto namesOf(ByteOrder)
{
    return std::array{"little", "big"};
}

/// What a heightmap or a mesh file does not say about itself.
struct MapOptions {
    std::optional<double> cell = {};
    std::optional<std::array<double, 2>> heights
        = {}; ///< Metres at the lowest and the highest value of the pixel type.
    bool flip = false; ///< The file's first row is the southern one.
    std::optional<ByteOrder> byteOrder = {};
    Vec3 origin = {}; ///< Where the south-west sample, or the mesh's own origin, goes.
    std::optional<MapAxes> axes = {}; ///< With none, the match's own.
    UpAxis up = UpAxis::Y;
    std::optional<double> scale = {};
    bool mirror = false; ///< East to west, before it is turned.
    Attitude turn = {};
    /// Each picks mesh parts by their names; see holdsWord.
    std::vector<std::string> foliageWords = {};
    std::vector<std::string> leftOutWords = {};
    std::vector<std::pair<std::string, std::string>> tagWords = {}; ///< A tag, and a word.

    friend bool operator==(const MapOptions&, const MapOptions&) = default;
};

/// Where a survey's south-west sample lies on the earth.
struct EarthPlace {
    std::string plane; ///< As WKT; empty if the file does not say.
    Vec3 corner; ///< In that plane's own unit.
    double step = 1; ///< Between samples, in that unit.
};

struct MapFile : Map {
    Doubts doubts = {};
    std::optional<EarthPlace> place = {};
};

/// What a reader must know of the files round this one.
struct MapSetting {
    /// Hears of each further file before it is read, and may refuse.
    std::function<void(const Path&)> admit = [](const Path&) { };
    std::optional<EarthPlace> firstPlace = {}; ///< Of the survey that this one is laid beside.
    std::optional<std::size_t> roomInReplay = {}; ///< In samples, for a map that is to be stored.
};

/// Turns a heightmap or a mesh file into geometry.
using MapFileReader = MapFile (*)(const Path&, const MapOptions&, const MapSetting&);

/// The geometry of the file that a record names.
using NamedMapReader = std::function<MapFile(const std::string& name, const MapOptions&)>;

} // namespace sightline
