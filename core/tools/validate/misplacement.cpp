#include "core/tools/validate/misplacement.h"

namespace sightline {

namespace {

/// One of the seven ways, other than none, of turning or mirroring a square, with what puts the map right.
struct Symmetry {
    bool mirrored;
    int quarters;
    const char* cause;
    const char* ofMesh;
    const char* ofHeightmap;
};

constexpr std::array kSymmetries{
    Symmetry{true, 2, "mirrored north to south", "--mirror --turn 180",
        "--flip; in a log, terrain rows run from south to north"},
    Symmetry{true, 0, "mirrored east to west", "--mirror", "--mirror; in a log, a terrain row runs from west to east"},
    Symmetry{true, 1, "mirrored: its X and Y are swapped", "--mirror --turn 90", "--mirror --turn 90"},
    Symmetry{true, 3, "mirrored across its other diagonal", "--mirror --turn 270", "--mirror --turn 270"},
    Symmetry{false, 3, "turned a quarter clockwise", "--map-axes unreal, or a further --turn 270",
        "--map-axes unreal, or a further --turn 270"},
    Symmetry{false, 2, "turned half round", "--map-axes unity, or a further --turn 180", "a further --turn 180"},
    Symmetry{false, 1, "turned a quarter anticlockwise", "a further --turn 90", "a further --turn 90"},
};

void addTurns(std::vector<Misplacement>& all, const Bounds& bounds, bool ofHeightmap)
{
    for (const Symmetry& symmetry : kSymmetries) {
        const Vec3 half = flat(bounds.size()) / 2;
        const Vec3 middleAfter = flat(bounds.low) + (symmetry.quarters % 2 == 0 ? half : Vec3{half.y, half.x, 0});
        all.push_back({symmetry.mirrored ? "mirrored" : "turned",
            fmt::format("the map is {}{}", symmetry.cause, ofHeightmap ? "" : " about its origin"),
            fmt::format("load it with {}", ofHeightmap ? symmetry.ofHeightmap : symmetry.ofMesh),
            [=, back = basisOf({-90.0 * symmetry.quarters, 0, 0})](const Vec3& point) {
                Vec3 off = back(point - middleAfter);
                off.x = symmetry.mirrored ? -off.x : off.x;
                return flat(bounds.center()) + off;
            }});
    }
}

} // namespace

std::vector<Misplacement> misplacementsOn(const Map& map)
{
    Bounds ground;
    for (const TerrainTile& tile : map.terrain)
        ground.add(tile.bounds());
    const Vec3 twice = (ground.empty() ? map.bounds() : ground).center() * 2;
    std::vector<Misplacement> all{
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
        {"origin", "the poses count from the map's centre", "place the map with --origin",
            [twice](const Vec3& p) { return p + flat(twice) / 2; }},
    };
    // A heightmap turns within its own bounds, and a mesh round its origin.
    if (!ground.empty())
        addTurns(all, ground, true);
    addTurns(all, {{}, {}}, false);
    return all;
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
