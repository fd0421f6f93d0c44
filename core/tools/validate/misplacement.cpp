#include "core/tools/validate/misplacement.h"

namespace sightline {

std::vector<Misplacement> misplacementsOn(const Map& map)
{
    Bounds ground;
    for (const TerrainTile& tile : map.terrain)
        ground.add(tile.bounds());
    const Vec3 twice = (ground.empty() ? map.bounds() : ground).center() * 2;
    return {
        {"up-axis", "the up axis is wrong: Y is up in the poses", "set \"axes\" to \"unity\" on the match record",
            [](const Vec3& p) { return Vec3{p.x, p.z, p.y}; }},
        {"up-axis", "the up axis is wrong: Y is up in the poses, or Z in a mesh",
            "set \"axes\" to \"godot\" on the match record, or load the mesh with --up z",
            [](const Vec3& p) { return Vec3{p.x, -p.z, p.y}; }},

        {"up-axis", "the up axis is wrong: Y is up in the map", "load a mesh with --up y, or set \"axes\" in a map log",
            [](const Vec3& p) { return Vec3{p.x, p.z, -p.y}; }},
        {"centimetres", "the poses are in centimetres", "divide them by 100", [](const Vec3& p) { return p / 100; }},
        {"centimetres", "the poses are in centimetres with X north", "set \"axes\" to \"unreal\" on the match record",
            [](const Vec3& p) { return Vec3{p.y, p.x, p.z} / 100; }},
        {"centimetres", "the map is in centimetres", "load a mesh with --scale 0.01",
            [](const Vec3& p) { return p * 100; }},
        {"mirrored", "the map is mirrored north to south",
            "terrain rows run from south to north, and --flip turns a heightmap "
            "over",
            [twice](const Vec3& p) { return Vec3{p.x, twice.y - p.y, p.z}; }},
        {"mirrored", "the map is mirrored east to west", "terrain rows run from west to east",
            [twice](const Vec3& p) { return Vec3{twice.x - p.x, p.y, p.z}; }},
        {"mirrored", "the map is mirrored: its Y has the opposite sign", "check the engine's handedness and \"axes\"",
            [](const Vec3& p) { return Vec3{p.x, -p.y, p.z}; }},
        {"mirrored", "the map is mirrored: its X has the opposite sign", "check the engine's handedness and \"axes\"",
            [](const Vec3& p) { return Vec3{-p.x, p.y, p.z}; }},
        {"mirrored", "the map is mirrored: its X and Y are swapped", "a terrain row runs from west to east",
            [twice](const Vec3& p) { return Vec3{p.y + (twice.x - twice.y) / 2, p.x + (twice.y - twice.x) / 2, p.z}; }},
        {"origin", "the poses count from the map's centre", "place the map with --origin",
            [twice](const Vec3& p) { return p + flat(twice) / 2; }},
    };
}

std::optional<std::pair<Misplacement, double>> bestMisplacement(
    const Map& map, const std::function<double(const Misplacement&)>& fit, double needed)
{
    std::optional<std::pair<Misplacement, double>> best;
    for (const Misplacement& misplacement : misplacementsOn(map)) {
        if (const double share = fit(misplacement); share >= needed && (!best || share > best->second))
            best = {misplacement, share};
    }
    return best;
}

} // namespace sightline
