#include "core/world/rays/world.h"

namespace sightline {

World::World(const Map& map, std::span<const InputEvent> inputEvents, const World* similar)
{
    for (const InputEvent& inputEvent : inputEvents) {
        if (const auto* remove = inputEvent.as<Remove>())
            m_removals[remove->object].push_back({inputEvent.tick});
    }
    const auto markOlder = [&](const auto& objects) {
        for (const MapObject& object : objects) {
            const auto found = m_removals.find(object.id);
            if (found == m_removals.end())
                continue;
            if (const auto next = std::ranges::upper_bound(found->second, object.appears, {}, &Removal::tick);
                next != found->second.end())
                next->ofOlder = true;
        }
    };
    markOlder(map.terrain);
    markOlder(map.solids);
    markOlder(map.foliage);
    markOlder(map.lamps);
    findMotions(map, inputEvents);
    for (const Tile& tile : similar != nullptr ? std::span(similar->m_tiles) : std::span<const Tile>{}) {
        const TerrainTile& lent = tile.underside->tile;
        const TerrainTile* own = m_tiles.size() < map.terrain.size() ? &map.terrain[m_tiles.size()] : nullptr;
        if (own == nullptr
            || std::tie(own->heights, own->origin, own->cell, own->water, own->appears)
                != std::tie(lent.heights, lent.origin, lent.cell, lent.water, lent.appears))
            break;
        m_tiles.emplace_back(tile).removed = removalOf(*own);
        m_hasWater = m_hasWater || tile.water;
    }
    index(map);
}

void World::findMotions(const Map& map, std::span<const InputEvent> inputEvents)
{
    std::map<std::string_view, std::vector<const InputEvent*>> moves;
    for (const InputEvent& inputEvent : inputEvents) {
        if (const auto* move = inputEvent.as<Move>())
            moves[move->object].push_back(&inputEvent);
    }
    const auto add = [&](const auto& object, std::uint32_t index, Motions& motions) {
        const auto own = moves.find(object.id);
        if (own == moves.end())
            return;
        const auto motion = std::make_shared<Motion>(object.box);
        for (const InputEvent* inputEvent : own->second) {
            if (inputEvent->tick >= object.appears && inputEvent->tick <= removalOf(object)) {
                motion->add(inputEvent->tick, *inputEvent->as<Move>());
                motions[index] = motion;
            }
        }
    };
    for (std::uint32_t index = 0; index < map.solids.size(); ++index) {
        if (!map.solids[index].mesh)
            add(map.solids[index], index, m_movingSolids);
    }
    for (std::uint32_t index = 0; index < map.foliage.size(); ++index)
        add(map.foliage[index], index, m_movingFoliage);
}

const World& World::assuming(bool open)
{
    static const std::array worlds = [] {
        std::array<World, 2> both;
        both[0].m_known = both[1].m_known = true;
        both[0].m_assumedOpen = false;
        both[1].m_assumedOpen = true;
        return both;
    }();
    return worlds[open ? 1 : 0];
}

World World::grownTo(const Map& map) const
{
    World grown = *this;
    grown.index(map);
    return grown;
}

void World::index(const Map& map)
{
    m_known = !map.empty();
    for (const TerrainTile& tile : std::span(map.terrain).subspan(m_tiles.size())) {
        m_tiles.push_back({std::make_shared<Heightfield>(tile), std::make_shared<QuickGround>(tile), tile.appears,
            tile.bounds().padded(1), tile.water, std::make_shared<Underside>(), removalOf(tile)});
        m_hasWater = m_hasWater || tile.water;
        m_tiles.back().underside->tile = tile;
    }
    for (const Tile& tile : m_tiles)
        m_lowest = std::min(m_lowest, tile.bounds.low.z);
    for (const Solid& solid : std::span(map.solids).subspan(m_solids))
        m_lowest = std::min(m_lowest, solid.bounds().low.z);
    if (map.solids.size() > m_solids || map.foliage.size() > m_foliage)
        m_sectors.push_back(
            std::make_shared<Sector>(map, m_solids, m_foliage, m_removals, m_movingSolids, m_movingFoliage));
    m_solids = map.solids.size();
    m_foliage = map.foliage.size();
    m_surest.reset();
    if (std::ranges::none_of(map.foliage, &Foliage::approximate))
        return;
    // They keep their places in the list, by which rays name them.
    Map sure;
    sure.solids = map.solids;
    sure.foliage = map.foliage;
    for (Foliage& foliage : sure.foliage)
        foliage.appears = foliage.approximate ? kNever : foliage.appears;
    const auto surest = std::make_shared<World>(*this);
    surest->m_sectors = {std::make_shared<Sector>(sure, 0, 0, m_removals, m_movingSolids, m_movingFoliage)};
    m_surest = surest;
}

World World::groundWithin(const Bounds& area) const
{
    World near;
    std::ranges::copy_if(m_tiles, std::back_inserter(near.m_tiles),
        [&](const Tile& tile) { return !tile.bounds.isBeside({area.low, area.high}); });
    return near;
}

void World::trace(const RayQuery& query, Trace& trace) const
{
    if (query.earthRadius > 0)
        return traceOverHorizon(query, trace);
    trace.blocker.reset();
    trace.doubt.reset();
    trace.foliage.clear();
    if (!m_known)
        trace.doubt = Obstacle{ObstacleKind::NoMap};
    if (m_assumedOpen == false)
        trace.blocker = Obstacle{ObstacleKind::DoubtedMap, 0, 0.5};
    const auto settled = [&] { return query.stopAtAnyBlocker && trace.blocker; };

    for (std::uint32_t index = 0; index < m_tiles.size() && !settled() && !query.withoutTerrain; ++index) {
        if (m_tiles[index].isGoneAt(query.tick) || m_tiles[index].bounds.isBeside(query.ray))
            continue;
        const GroundTrace ground
            = query.groundIsASurface ? m_tiles[index].crossingOf(query.ray) : m_tiles[index].field->trace(query.ray);
        if (ground.hit)
            keepNearer(trace.blocker, {ObstacleKind::Terrain, index, *ground.hit});
        if (ground.unknown)
            keepNearer(trace.doubt, {ObstacleKind::UnknownGround, index, *ground.unknown});
    }
    for (auto sector = m_sectors.begin(); sector != m_sectors.end() && !settled() && !query.terrainOnly; ++sector)
        (*sector)->trace(query, trace);

    std::ranges::sort(trace.foliage, {},
        [](const FoliageCrossing& crossing) { return std::pair(crossing.span.enter, crossing.index); });
    trace.foliage.erase(std::ranges::unique(trace.foliage, {}, &FoliageCrossing::index).begin(), trace.foliage.end());
}

Trace World::trace(const RayQuery& query) const
{
    Trace result;
    trace(query, result);
    return result;
}

bool World::isSurelyOpen(const RayQuery& query, Uncertainty doubt) const
{
    const Corridor corridor = Corridor::of(query.ray);
    const auto mayMeet = [&](const Tile& tile) {
        if (tile.isGoneAt(query.tick) || tile.bounds.isBeside(query.ray))
            return false;
        const GroundPassage passage = tile.quick->passageOf(query.ray, corridor.size);
        return passage.verdict != OverGround::Clear || (passage.overUnknown && doubt == Uncertainty::Counts);
    };
    return (m_known || doubt == Uncertainty::Ignored) && std::ranges::none_of(m_tiles, mayMeet)
        && std::ranges::none_of(m_sectors, [&](const auto& sector) { return sector->mayMeetASolid(query, corridor); });
}

GroundPassage World::overGround(const Bundle& bundle, std::size_t ray, Tick tick, RayMask& blocked) const
{
    const Segment segment = bundle.nearly(ray);
    const double slack = floatSlack(bundle.corridor.size);
    GroundPassage worst;
    for (const Tile& tile : m_tiles) {
        if (tile.isGoneAt(tick) || tile.bounds.padded(slack).isBeside(segment))
            continue;
        const GroundPassage passage = tile.quick->passageOf(segment, bundle.corridor.size);
        if (passage.verdict == OverGround::Under) {
            blocked |= tile.quick->buried(bundle, passage.share) | RayMask{1} << ray;
            return passage;
        }
        worst = {std::max(worst.verdict, passage.verdict), worst.overUnknown || passage.overUnknown};
    }
    return worst;
}

void World::meetSolids(const Bundle& bundle, const RayQuery& query, Meetings& meetings) const
{
    meetings.blocked = m_assumedOpen == false ? bundle.all : 0;
    meetings.unsure = 0;
    meetings.doubted = m_known ? 0 : bundle.all;
    meetings.foliage.clear();
    for (auto sector = m_sectors.begin(); sector != m_sectors.end() && meetings.blocked != bundle.all; ++sector)
        (*sector)->meetSolids(bundle, query, meetings);
}

void World::meetFoliage(const Bundle& bundle, const RayQuery& query, Meetings& meetings) const
{
    for (const auto& sector : m_sectors)
        sector->meetFoliage(bundle, query, meetings);
}

std::optional<double> World::waterAt(double x, double y, Tick tick) const
{
    std::optional<double> level;
    for (const Tile& tile : m_tiles) {
        if (!tile.isGoneAt(tick) && tile.field->covers(x, y))
            level = std::max(level, tile.water);
    }
    return level;
}

std::optional<double> World::waterHit(const Segment& ray, Tick tick) const
{
    std::optional<double> nearest;
    for (const Tile& tile : m_tiles) {
        if (!tile.water || tile.isGoneAt(tick) || ray.from.z < *tile.water || ray.to.z >= *tile.water)
            continue;
        const double share = (ray.from.z - *tile.water) / (ray.from.z - ray.to.z);
        if (tile.field->covers(ray.at(share).x, ray.at(share).y))
            nearest = std::min(share, nearest.value_or(1));
    }
    return nearest;
}

std::optional<double> World::groundAt(double x, double y, Tick tick) const
{
    std::optional<double> ground;
    for (const Tile& tile : m_tiles) {
        if (!tile.isGoneAt(tick) && !tile.bounds.isBeside({{x, y, 0}, {x, y, 0}}) && tile.field->covers(x, y))
            ground = std::fmax(ground.value_or(std::nan("")), tile.field->heightAt(x, y));
    }
    return ground;
}

} // namespace sightline
