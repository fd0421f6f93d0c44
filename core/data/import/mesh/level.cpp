#include "core/data/import/mesh/level.h"

#include "core/data/replay/fields.h"

#include <map>

namespace sightline {
namespace {

Foliage foliageFilling(const Bounds& bounds)
{
    constexpr double kThinnest = 0.1; // Leaves are often flat cards.
    constexpr double kTallestBush = 4;
    const Vec3 size = bounds.size();
    Foliage foliage;
    foliage.kind = size.z > kTallestBush ? FoliageKind::Canopy : FoliageKind::Bush;
    foliage.box = Box::turned(
        bounds.center(), {std::max(size.x, kThinnest), std::max(size.y, kThinnest), std::max(size.z, kThinnest)});
    return foliage;
}

} // namespace

bool holdsWord(std::string_view name, const std::vector<std::string>& words)
{
    const auto isLower = [](char letter) { return letter >= 'a' && letter <= 'z'; };
    std::string spaced;
    for (const char letter : name) {
        if (lowerAscii(letter) != letter && !spaced.empty() && isLower(spaced.back()))
            spaced += ' ';
        spaced += letter;
    }
    const std::vector<std::string> pieces = split(spaced, " _-.:/|()0123456789");
    return std::ranges::find_first_of(pieces, words, equalsIgnoringCase) != pieces.end();
}

Map mapFromLevel(std::vector<LevelPart> parts, const MapOptions& options)
{
    if (!(options.scale > 0))
        refuse("the scale must be above 0");
    const Basis turn = basisOf(options.turn);
    Map map;
    std::map<std::string, int> uses;
    for (auto& [name, within, mesh] : parts) {
        if (mesh.triangles.empty())
            continue;
        for (Vec3& vertex : mesh.vertices) {
            const Vec3 upright = options.up == UpAxis::Y ? Vec3{vertex.x, -vertex.z, vertex.y} : vertex;
            vertex = options.origin + turn(upright * options.scale);
            checkPoint("a vertex", vertex);
        }
        const int use = ++uses[name];
        const std::string id
            = use == 1 && !name.empty() ? name : fmt::format("{}#{}", name.empty() ? "mesh" : name, use);
        if (!isText(id))
            refuse("a part's name is not UTF-8 text");
        if (holdsWord(name, options.foliageWords) || holdsWord(within, options.foliageWords)) {
            map.foliage.push_back(foliageFilling(mesh.bounds()));
            map.foliage.back().id = id;
        } else {
            Solid& solid = map.solids.emplace_back();
            solid.id = id;
            solid.mesh = std::make_shared<Mesh>(std::move(mesh));
            checkRecord(solid);
        }
    }
    if (map.empty())
        refuse("holds no triangles");
    return map;
}

} // namespace sightline
