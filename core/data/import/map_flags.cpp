#include "core/data/import/map_flags.h"

#include "core/foundation/limits.h"

namespace sightline {
namespace {

template <class Value>
std::string spelledIfGiven(const std::optional<Value>& value)
{
    if constexpr (std::is_enum_v<Value>)
        return value ? std::string(nameOf(*value)) : "";
    else
        return value ? fmt::to_string(*value) : "";
}

std::string withCommas(const auto& values)
{
    return fmt::to_string(fmt::join(values, ","));
}

void readTags(MapOptions& options, const std::string& text)
{
    options.tagWords.clear();
    for (const std::string& piece : split(text, ",;")) {
        const std::vector<std::string> sides = split(piece, "=");
        if (sides.empty() || sides.size() > 2)
            refuse("--tag is \"{}\"; write TAG=WORD, such as glass=window", text);
        options.tagWords.emplace_back(sides.front(), sides.back());
    }
}

std::string spelledTags(const MapOptions& options)
{
    std::vector<std::string> pieces;
    std::ranges::transform(options.tagWords, std::back_inserter(pieces),
        [](const auto& entry) { return entry.first + "=" + entry.second; });
    return withCommas(pieces);
}

using Text = const std::string&;

constexpr std::array kMapFlags{
    MapFlag{"cell", "METRES", "Between a heightmap's samples",
        [](MapOptions& map, Text text) { map.cell = numbersIn("--cell", text, 1, "2.5")[0]; },
        [](const MapOptions& map) { return spelledIfGiven(map.cell); }},
    MapFlag{"heights", "LOW,HIGH", "Metres at a heightmap's black and white",
        [](MapOptions& map, Text text) {
            std::ranges::copy(numbersIn("--heights", text, 2, "0,120"), map.heights.emplace().begin());
        },
        [](const MapOptions& map) { return map.heights ? withCommas(*map.heights) : ""; }},
    MapFlag{"flip", "", "The heightmap's first row is the southern one", [](MapOptions& map, Text) { map.flip = true; },
        [](const MapOptions& map) { return std::string(map.flip ? "on" : ""); }},
    MapFlag{"byte-order", "little|big", "Of a raw heightmap (little)",
        [](MapOptions& map, Text text) { map.byteOrder = parseName<ByteOrder>(text, "--byte-order"); },
        [](const MapOptions& map) { return spelledIfGiven(map.byteOrder); }},
    MapFlag{"origin", "X,Y", "Where its south-west sample, or a mesh's origin, goes",
        [](MapOptions& map, Text text) {
            const std::vector<double> place = numbersIn("--origin", text, 2, "-500,-500");
            map.origin = {place[0], place[1], 0};
        },
        [](const MapOptions& map) {
            return map.origin != Vec3{} ? withCommas(std::array{map.origin.x, map.origin.y}) : "";
        }},
    MapFlag{"map-axes", "NAME",
        "What exported the level: unreal, unity, godot, blender or sightline (the match's axes)",
        [](MapOptions& map, Text text) { map.axes = parseName<MapAxes>(text, "--map-axes"); },
        [](const MapOptions& map) { return spelledIfGiven(map.axes); }},
    MapFlag{"up", "y|z", "A mesh's up axis (y)",
        [](MapOptions& map, Text text) { map.up = parseName<UpAxis>(text, "--up"); },
        [](const MapOptions& map) { return std::string(map.up == UpAxis::Z ? "z" : ""); }},
    MapFlag{"scale", "FACTOR", "Metres in one unit of a mesh (1)",
        [](MapOptions& map, Text text) { map.scale = numbersIn("--scale", text, 1, "0.01")[0]; },
        [](const MapOptions& map) { return spelledIfGiven(map.scale); }},
    MapFlag{"mirror", "", "Swap the map's east and west, before any turn",
        [](MapOptions& map, Text) { map.mirror = true; },
        [](const MapOptions& map) { return std::string(map.mirror ? "on" : ""); }},
    MapFlag{"turn", "DEGREES", "Turn it clockwise; a heightmap by quarters",
        [](MapOptions& map, Text text) { map.turn.yaw = numbersIn("--turn", text, 1, "90")[0]; },
        [](const MapOptions& map) { return map.turn.yaw != 0 ? fmt::to_string(map.turn.yaw) : ""; }},
    MapFlag{"foliage", "WORDS", "Mesh parts named with these words are foliage",
        [](MapOptions& map, Text text) { map.foliageWords = split(text, ", ;"); },
        [](const MapOptions& map) { return withCommas(map.foliageWords); }},
    MapFlag{"leave-out", "WORDS", "Mesh parts named with these words are left out",
        [](MapOptions& map, Text text) { map.leftOutWords = split(text, ",;"); },
        [](const MapOptions& map) { return withCommas(map.leftOutWords); }},
    MapFlag{"tag", "TAG=WORD,…", "Mesh parts named with a word get its tag", readTags, spelledTags},
};

} // namespace

std::span<const MapFlag> mapFlags()
{
    return kMapFlags;
}

std::vector<std::pair<const MapFlag*, std::string>> flagsOf(const MapOptions& options)
{
    std::vector<std::pair<const MapFlag*, std::string>> given;
    for (const MapFlag& flag : kMapFlags) {
        if (std::string text = flag.spelled(options); !text.empty())
            given.emplace_back(&flag, std::move(text));
    }
    return given;
}

std::vector<double> numbersIn(
    std::string_view flag, const std::string& text, std::size_t count, std::string_view example)
{
    std::vector<double> numbers;
    for (const std::string& piece : split(text, ", ")) {
        const auto number = parseNumber(piece);
        numbers.push_back(number && std::abs(*number) <= limits::kCoordinate ? *number : std::nan(""));
    }
    if (numbers.size() != count || std::ranges::any_of(numbers, [](double number) { return std::isnan(number); }))
        refuse("{} is \"{}\"; write {}, such as {}", flag, text, counted(count, "number"), example);
    return numbers;
}

} // namespace sightline
