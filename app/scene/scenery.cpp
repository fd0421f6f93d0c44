#include "app/scene/scenery.h"

#include "app/scene/theme.h"

namespace sightline {

Scenery::Scenery(const MatchContext& context, Models models)
    : m_match(context.match)
    , m_world(context.world)
    , m_models(std::move(models))
{
    constexpr std::size_t kMostProbes = 4000;
    for (const Probe& probe : std::span(map().probes).first(std::min(map().probes.size(), kMostProbes)))
        m_probeResults.push_back(judge(probe, *m_world));
    for (const TerrainTile& tile : map().terrain)
        m_bounds.add(tile.bounds());
    makeReliefs();
    Bounds travelled;
    for (const Track& track : m_match->tracks) {
        for (const PoseSample& sample : track.samples) {
            if (!sample.absent())
                travelled.add(sample.pose().position);
        }
    }
    if (m_bounds.empty()) {
        m_bounds = map().bounds();
        m_bounds.add(travelled.empty() ? Bounds{{}, {}} : travelled);
        m_floor = travelled.empty() ? m_bounds.low.z : travelled.low.z;
        m_bounds = m_bounds.padded(40);
    }
    m_bounds.add(travelled);
    findChanges();
}

Scenery::Scenery(const MatchContext& edited, const Scenery& original)
    : m_match(edited.match)
    , m_world(edited.world)
    , m_models(original.m_models)
    , m_probeResults(original.m_probeResults)
    , m_reliefs(original.m_reliefs)
    , m_bounds(original.m_bounds)
    , m_floor(original.m_floor)
{
    const auto same = [](const TerrainTile& one, const TerrainTile& other) {
        return std::tie(one.id, one.heights, one.origin, one.cell, one.water)
            == std::tie(other.id, other.heights, other.origin, other.cell, other.water);
    };
    if (!std::ranges::equal(map().terrain, original.map().terrain, same))
        makeReliefs();
    findChanges();
}

void Scenery::makeReliefs()
{
    const auto reliefs = std::make_shared<std::vector<Relief>>();
    for (const TerrainTile& tile : map().terrain)
        reliefs->emplace_back(tile, m_bounds);
    m_reliefs = reliefs;
}

void Scenery::findChanges()
{
    const auto collect = [&](const auto& objects) {
        for (const MapObject& object : objects)
            m_changes.push_back(object.appears);
    };
    collect(map().terrain);
    collect(map().solids);
    collect(map().foliage);
    for (const InputEvent& inputEvent : m_match->inputEvents) {
        if (inputEvent.as<Remove>() != nullptr)
            m_changes.push_back(inputEvent.tick);
    }
    std::ranges::sort(m_changes);
}

std::size_t Scenery::epochAt(Tick tick) const
{
    return static_cast<std::size_t>(std::ranges::upper_bound(m_changes, tick) - m_changes.begin());
}

QColor Scenery::colourOf(const Solid& solid)
{
    if (solid.approximate)
        return withAlpha(theme().approximate, 0.4);
    return withAlpha(theme().solid, solid.blocks.has(Channel::Sight) && !hasTag(solid.tags, "glass") ? 1 : 0.3);
}

QColor Scenery::colourOf(const Foliage& foliage)
{
    const int shade = foliage.kind == FoliageKind::Canopy ? 125 : 100;
    return withAlpha(theme().foliage.darker(shade), foliage.kind == FoliageKind::Sparse ? 0.4 : 0.62);
}

/// Without terrain there is no ground, but the eye needs a floor to judge by. It is marked as unknown.
void Scenery::addFloor(TriangleSink& sink) const
{
    const Bounds area = m_bounds.padded(200);
    const auto corner = [&](const Vec3& east, const Vec3& north) {
        return sink.vertex({east.x, north.y, m_floor - 0.05}, theme().unknownGround, {0, 0, 1}, Vertex::UnknownGround);
    };
    const auto& [low, high] = area;
    sink.opaque.insert(sink.opaque.end(),
        {corner(low, low), corner(high, low), corner(high, high), corner(low, low), corner(high, high),
            corner(low, high)});
}

bool Scenery::shows(const Solid& solid, Tick tick) const
{
    return m_world->exists(solid, tick)
        && !m_world->movingSolids().contains(static_cast<std::uint32_t>(&solid - map().solids.data()));
}

bool Scenery::shows(const Foliage& foliage, Tick tick) const
{
    const auto index = static_cast<std::uint32_t>(&foliage - map().foliage.data());
    return m_world->exists(foliage, tick) && !m_world->movingFoliage().contains(index);
}

TriangleSink Scenery::ground(Tick tick, std::span<const Vec3> interests) const
{
    TriangleSink sink(m_bounds.center());
    for (const Relief& relief : *m_reliefs) {
        if (m_world->exists(relief.tile(), tick))
            relief.addTriangles(sink, interests);
    }
    if (m_reliefs->empty())
        addFloor(sink);
    return sink;
}

TriangleSink Scenery::solids(Tick tick, std::span<const Vec3> interests) const
{
    TriangleSink sink(m_bounds.center());
    // How large a thing looks from the nearest place of interest, roughly in radians.
    const auto apparentSize = [&](const Box& box) {
        const double nearest = distance(box.center,
            std::ranges::min(interests, {}, [&](const Vec3& place) { return distance(place, box.center); }));
        return std::cbrt(std::abs(box.signedVolume())) / std::max(nearest, 1.0);
    };
    constexpr double kInvisible = 0.0018;
    for (const Solid& solid : map().solids) {
        if (!shows(solid, tick))
            continue;
        if (solid.mesh)
            sink.addMesh({solid.mesh, {}, {}, colourOf(solid)});
        else if (apparentSize(solid.box) > kInvisible)
            sink.addShape({solid.box, false, colourOf(solid)}, 0);
    }
    return sink;
}

} // namespace sightline
