#include "core/tools/ground/floor.h"

namespace sightline {

Walker Walker::of(UnitClass unitClass, const Dims& dims)
{
    const double steepest = unitClass == UnitClass::Aircraft ? kInfinity : unitClass == UnitClass::Infantry ? 1 : 0.55;
    return {dims.width, dims.height, steepest, unitClass == UnitClass::Ship};
}

Floors::Floors(const Map& map, World world, const Walker& walker, Tick tick)
    : m_world(std::move(world))
    , m_walker(walker)
    , m_tick(tick)
{
    for (const TerrainTile& tile : map.terrain)
        m_bounds.add(tile.bounds());
    for (const Solid& solid : map.solids)
        m_solids.add(solid.bounds());
    m_bounds = m_bounds.empty() ? m_solids : m_bounds;
}

/// What stops a shell stops a body: glass does, and a screen against sight alone does not.
std::optional<Obstacle> Floors::solidOn(const Segment& ray, bool ignoreEnclosing) const
{
    if (m_solids.empty())
        return std::nullopt;
    thread_local Trace trace;
    m_world.trace({.ray = ray,
                      .tick = m_tick,
                      .channel = Channel::Shell,
                      .ignoreEnclosing = ignoreEnclosing,
                      .withoutTerrain = true},
        trace);
    return trace.blocker;
}

Floor Floors::standingOn(const Vec3& foot) const
{
    // A kerb is stepped over, and a low branch passed under.
    const auto solid = solidOn({foot + Vec3{0, 0, 0.3 * m_walker.height}, foot + Vec3{0, 0, 0.8 * m_walker.height}});
    return solid ? Floor{foot.z, solid->index, Floor::Kind::InSolid} : Floor{foot.z, 0, Floor::Kind::Open};
}

Floor Floors::amongSolids(const Vec3& place) const
{
    constexpr std::size_t kMostStoreys = 32;
    constexpr double kPast = 0.01;
    std::vector<std::pair<double, std::uint32_t>> surfaces;
    Segment down{{place.x, place.y, m_solids.high.z + 1}, {place.x, place.y, m_solids.low.z - 1}};
    while (const auto hit = surfaces.size() < kMostStoreys ? solidOn(down, true) : std::nullopt) {
        surfaces.emplace_back(down.at(hit->share).z, hit->index);
        down.from.z = surfaces.back().first - kPast;
    }
    // From the bottom up. A surface with its own solid just over it is an underside.
    for (auto surface = surfaces.rbegin(); surface != surfaces.rend(); ++surface) {
        const Vec3 foot{place.x, place.y, surface->first};
        const auto over = solidOn({foot + Vec3{0, 0, kPast}, foot + Vec3{0, 0, 0.8 * m_walker.height}});
        if (!over || over->index != surface->second)
            return standingOn(foot);
    }
    return {};
}

Floor Floors::at(const Vec3& place) const
{
    const auto ground = m_world.groundAt(place.x, place.y, m_tick);
    if (!ground)
        return m_solids.empty() || m_solids.isBeside({place, place}) ? Floor{} : amongSolids(place);
    if (std::isnan(*ground))
        return {0, 0, Floor::Kind::Unknown};
    const double water
        = m_world.hasWater() ? m_world.waterAt(place.x, place.y, m_tick).value_or(-kInfinity) : -kInfinity;
    if (m_walker.floats)
        return water > *ground ? standingOn({place.x, place.y, water}) : Floor{};
    if (water - *ground > m_walker.height / 2)
        return {*ground, 0, Floor::Kind::InWater};
    return standingOn({place.x, place.y, *ground});
}

bool Floors::isClear(const Vec3& from, const Vec3& to) const
{
    const Vec3 aside = cross(normalized(flat(to - from)), {0, 0, m_walker.width / 2});
    return std::ranges::none_of(std::array{0.0, -1.0, 1.0}, [&](double side) {
        const Vec3 offset = aside * side + Vec3{0, 0, 0.4 * m_walker.height};
        return solidOn({from + offset, to + offset}).has_value();
    });
}

bool Floors::hasRoomAt(const Vec3& foot) const
{
    const Vec3 waist = foot + Vec3{0, 0, 0.6 * m_walker.height};
    return std::ranges::none_of(
        std::array{Vec3{1, 0, 0}, Vec3{0, 1, 0}, Vec3{1, 1, 0}, Vec3{1, -1, 0}}, [&](const Vec3& way) {
            const Vec3 half = normalized(way) * (m_walker.width / 2);
            return solidOn({waist - half, waist + half}).has_value();
        });
}

std::optional<Vec3> slidOver(const World& world, const Vec3& position, const Vec3& offset, Tick tick)
{
    const Vec3 moved = position + flat(offset);
    const auto before = world.groundAt(position.x, position.y, tick);
    const auto after = world.groundAt(moved.x, moved.y, tick);
    if (!before && !after)
        return moved;
    if (!before || !after || std::isnan(*before + *after))
        return std::nullopt;
    return moved + Vec3{0, 0, *after - *before};
}

} // namespace sightline
