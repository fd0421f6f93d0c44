#include "core/tools/generate/furnish.h"

#include "core/foundation/math/random.h"

#include <map>

namespace sightline {
namespace {

/// Sizes and places are multiples of this, which keeps replays small and logs readable.
double snapped(double value)
{
    return std::floor(value * 16 + 0.5) / 16;
}

Vec3 snapped(const Vec3& vector)
{
    return {snapped(vector.x), snapped(vector.y), snapped(vector.z)};
}

class Furnisher {
public:
    Furnisher(std::uint64_t seed, const TileKey& key, const DryGround& ground)
        : m_random(seed, 'f', key.east, key.north)
        , m_suffix(key == TileKey{} ? "" : fmt::format("@{},{}", key.east, key.north))
        , m_ground(ground)
    {
    }

    void add(const Placement& spawn, std::size_t order)
    {
        Guide& cell = guide("spawn", spawn);
        cell.side = spawn.side;
        cell.order = static_cast<double>(order + 1);
        if (isCompound(spawn.kind) || spawn.kind == SpawnKind::Wreck)
            guide("interest", spawn);
        switch (spawn.kind) {
        case SpawnKind::LargeCompound: return compound(spawn, 3);
        case SpawnKind::SmallCompound: return compound(spawn, 2);
        case SpawnKind::Scrapper:
        case SpawnKind::Recombinator: return machine(spawn);
        case SpawnKind::Wreck: return solid("wreck", near(spawn, 2), {3.4, 6.6, 1.9}, m_random.between(0, 180));
        case SpawnKind::Rock: return rock(spawn);
        case SpawnKind::Tree: return tree(spawn);
        case SpawnKind::Bush: return bush(spawn);
        case SpawnKind::Tank:
        case SpawnKind::Decal: break;
        }
    }

    Map take() { return std::move(m_map); }

private:
    std::string nextId(const std::string& name) { return fmt::format("{}-{}{}", name, ++m_counts[name], m_suffix); }

    Guide& guide(const char* layer, const Placement& spawn)
    {
        Guide& made = m_map.guides.emplace_back();
        made.layer = layer;
        made.label = nameOf(spawn.kind);
        made.position = snapped(spawn.center);
        made.position->x = spawn.center.x;
        made.position->y = spawn.center.y;
        return made;
    }

    Vec3 onGround(const Vec3& place) const
    {
        const double height = m_ground(place.x, place.y);
        return {place.x, place.y, std::isnan(height) ? place.z : height};
    }

    Vec3 near(const Placement& spawn, double reach)
    {
        return onGround(spawn.center + Vec3{m_random.between(-reach, reach), m_random.between(-reach, reach), 0});
    }

    /// It reaches into the ground, so that no ray passes under it on a slope.
    void solid(const std::string& name, const Vec3& foot, const Vec3& size, double yaw)
    {
        constexpr double kFooting = 1;
        Solid& made = m_map.solids.emplace_back();
        made.id = nextId(name);
        made.box = Box::turned(snapped(foot + Vec3{0, 0, (size.z - kFooting) / 2}),
            snapped(size + Vec3{0, 0, kFooting}), basisOf({std::floor(yaw), 0, 0}));
    }

    void foliage(FoliageKind kind, const Vec3& center, const Vec3& size, double yaw = 0)
    {
        m_map.foliage.push_back({{nextId(std::string(nameOf(kind))), 0, {}}, kind, FoliageShape::Ellipsoid,
            Box::turned(snapped(center), snapped(size), basisOf({yaw, 0, 0})), {}});
    }

    void lamp(const Vec3& foot)
    {
        m_map.lamps.push_back({{nextId("lamp"), 0, {}}, snapped(foot + Vec3{0, 0, 6}), 25, 1, {}, {}});
    }

    /// Plots in a grid on the flat ground, with streets between them and a yard in the middle.
    void compound(const Placement& spawn, int plots)
    {
        const double pitch = spawn.side * kFlatShare / plots;
        for (int row = 0; row < plots; ++row) {
            for (int column = 0; column < plots; ++column) {
                const Vec3 offset = Vec3{column - (plots - 1) / 2.0, row - (plots - 1) / 2.0, 0} * pitch;
                if (offset == Vec3{} || m_random.chance(0.15))
                    lamp(onGround(spawn.center + offset));
                else
                    solid("house", onGround(spawn.center + offset),
                        {pitch * m_random.between(0.36, 0.56), pitch * m_random.between(0.36, 0.56),
                            m_random.between(4, 4.0 * plots)},
                        0);
            }
        }
        for (const double side : {-0.5, 0.5})
            lamp(onGround(spawn.center + Vec3{side, side, 0} * (plots % 2 == 0 ? 2 * pitch : pitch)));
    }

    void machine(const Placement& spawn)
    {
        const std::string name(nameOf(spawn.kind));
        solid(name, onGround(spawn.center + Vec3{-9, 0, 0}), {9, 18, 5}, 0);
        solid(
            name, onGround(spawn.center + Vec3{-9, 13, 0}), {4, 4, spawn.kind == SpawnKind::Scrapper ? 9.0 : 16.0}, 0);
        lamp(onGround(spawn.center + Vec3{3, 8, 0}));
    }

    void rock(const Placement& spawn)
    {
        const Vec3 foot = near(spawn, 2);
        const Vec3 size{m_random.between(3, 7), m_random.between(3, 7), m_random.between(1.5, 4)};
        solid("rock", foot, size, m_random.between(0, 90));
    }

    void tree(const Placement& spawn)
    {
        const Vec3 foot = near(spawn, 0.7);
        if (m_random.chance(0.04))
            return foliage(FoliageKind::Fallen, foot + Vec3{0, 0, 0.8}, {3, 6, 3.5}, m_random.chance(0.5) ? 0 : 90);
        const double trunk = m_random.between(2.2, 4);
        const double crown = m_random.between(6, 10);
        const double width = m_random.between(5, 6.2);
        solid("trunk", foot, {0.5, 0.5, trunk + 1}, 0);
        foliage(FoliageKind::Canopy, foot + Vec3{0, 0, trunk + crown / 2}, {width, width, crown});
    }

    void bush(const Placement& spawn)
    {
        const Vec3 foot = near(spawn, 0.3);
        const Vec3 size{m_random.between(5.5, 7), m_random.between(5.5, 7), m_random.between(4.5, 6)};
        foliage(m_random.chance(0.2) ? FoliageKind::Sparse : FoliageKind::Bush, foot + Vec3{0, 0, 1.2}, size);
    }

    Random m_random;
    std::string m_suffix;
    const DryGround& m_ground;
    std::map<std::string, int> m_counts;
    Map m_map;
};

} // namespace

Map furnish(std::uint64_t seed, const TileKey& key, const std::vector<Placement>& spawns, const DryGround& ground)
{
    Furnisher furnisher(seed, key, ground);
    for (std::size_t order = 0; order < spawns.size(); ++order)
        furnisher.add(spawns[order], order);
    return furnisher.take();
}

} // namespace sightline
