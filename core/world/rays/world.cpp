#include "core/world/rays/world.h"

#include <tbb/parallel_invoke.h>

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
        addTile(tile);
        m_tiles.back().removed = removalOf(*own);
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

void World::addTile(Tile tile)
{
    m_hasWater = m_hasWater || tile.water;
    m_hasUnknowns = m_hasUnknowns || tile.field->hasUnknownGround();
    m_tileAreas.add(tile.bounds);
    m_tiles.push_back(std::move(tile));
}

void World::index(const Map& map)
{
    m_known = !map.empty();
    for (const TerrainTile& tile : std::span(map.terrain).subspan(m_tiles.size())) {
        Tile built{{}, {}, tile.appears, {}, tile.water, std::make_shared<Underside>(), removalOf(tile)};
        built.underside->tile = tile;
        tbb::parallel_invoke([&] { built.field = std::make_shared<Heightfield>(tile); },
            [&] {
                const Bounds bounds = tile.bounds();
                built.bounds = bounds.padded(1);
                built.quick = std::make_shared<QuickGround>(tile, bounds);
            });
        addTile(std::move(built));
    }
    for (const Tile& tile : m_tiles)
        m_lowest = std::min(m_lowest, tile.bounds.low.z);
    for (const Solid& solid : std::span(map.solids).subspan(m_solids)) {
        m_lowest = std::min(m_lowest, solid.bounds().low.z);
        m_hasUnknowns = m_hasUnknowns || solid.approximate;
    }
    if (map.solids.size() > m_solids || map.foliage.size() > m_foliage) {
        m_sectors.push_back(
            std::make_shared<Sector>(map, m_solids, m_foliage, m_removals, m_movingSolids, m_movingFoliage));
        m_sectorAreas.add(m_sectors.back()->bounds().padded(1));
    }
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
    surest->m_sectorAreas = {};
    surest->m_sectorAreas.add(surest->m_sectors.front()->bounds().padded(1));
    m_surest = surest;
}

World World::groundWithin(const Bounds& area) const
{
    World near;
    m_tileAreas.search({area.low, area.high}, [&](std::uint32_t index) {
        near.addTile(m_tiles[index]);
        return false;
    });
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
    m_tileAreas.search(query.ray, [&](std::uint32_t index) {
        if (settled() || query.withoutTerrain || m_tiles[index].isGoneAt(query.tick))
            return false;
        const GroundTrace ground
            = query.groundIsASurface ? m_tiles[index].crossingOf(query.ray) : m_tiles[index].field->trace(query.ray);
        if (ground.hit)
            keepNearer(trace.blocker, {ObstacleKind::Terrain, index, *ground.hit});
        if (ground.unknown)
            keepNearer(trace.doubt, {ObstacleKind::UnknownGround, index, *ground.unknown});
        return settled();
    });
    m_sectorAreas.search(query.ray, [&](std::uint32_t index) {
        if (!settled() && !query.terrainOnly)
            m_sectors[index]->trace(query, trace);
        return settled();
    });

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
    const auto mayMeet = [&](std::uint32_t index) {
        const Tile& tile = m_tiles[index];
        if (tile.isGoneAt(query.tick))
            return false;
        const RayPassage passage = tile.quick->passageOf(query.ray, corridor.size);
        return passage.verdict != Passing::Clear || (passage.overUnknown && doubt == Uncertainty::Counts);
    };
    return (m_known || doubt == Uncertainty::Ignored) && !m_tileAreas.search(query.ray, mayMeet)
        && !m_sectorAreas.search(
            query.ray, [&](std::uint32_t index) { return m_sectors[index]->mayMeetASolid(query, corridor); });
}

RayPassage World::follow(const Bundle& bundle, std::size_t ray, const RayQuery& query, RayMask& blocked) const
{
    const Segment segment = bundle.nearly(ray);
    if (floatSlack(bundle.corridor.size) > 1) // Past the padding of the areas.
        return {Passing::Unsure};
    RayPassage worst;
    const auto isUnder = [&](std::uint32_t index) {
        const Tile& tile = m_tiles[index];
        if (tile.isGoneAt(query.tick) || query.withoutTerrain)
            return false;
        const RayPassage passage = tile.quick->passageOf(segment, bundle.corridor.size, query.stopAtDoubt);
        worst = {std::max(worst.verdict, passage.verdict), worst.overUnknown || passage.overUnknown};
        if (passage.verdict == Passing::Blocked)
            blocked |= tile.quick->buried(bundle, passage.share) | RayMask{1} << ray;
        return passage.verdict == Passing::Blocked;
    };
    if (!m_tileAreas.search(segment, isUnder)) {
        m_sectorAreas.search(segment, [&](std::uint32_t index) {
            worst.verdict = std::max(worst.verdict, m_sectors[index]->passMeshes(bundle, ray, query, blocked));
            return worst.verdict == Passing::Blocked;
        });
    }
    return worst;
}

void World::meetSolids(const Bundle& bundle, const RayQuery& query, Meetings& meetings) const
{
    meetings.blocked = m_assumedOpen == false ? bundle.all : 0;
    meetings.unsure = 0;
    meetings.doubted = m_known ? 0 : bundle.all;
    meetings.foliage.clear();
    m_sectorAreas.search(bundle.corridor.area(), [&](std::uint32_t index) {
        m_sectors[index]->meetSolids(bundle, query, meetings);
        return meetings.blocked == bundle.all;
    });
}

void World::meetFoliage(const Bundle& bundle, const RayQuery& query, Meetings& meetings) const
{
    m_sectorAreas.search(bundle.corridor.area(), [&](std::uint32_t index) {
        m_sectors[index]->meetFoliage(bundle, query, meetings);
        return false;
    });
}

std::optional<double> World::waterAt(double x, double y, Tick tick) const
{
    std::optional<double> level;
    m_tileAreas.search({{x, y, 0}, {x, y, 0}}, [&](std::uint32_t index) {
        if (const Tile& tile = m_tiles[index]; !tile.isGoneAt(tick) && tile.field->covers(x, y))
            level = std::max(level, tile.water);
        return false;
    });
    return level;
}

std::optional<double> World::waterHit(const Segment& ray, Tick tick) const
{
    std::optional<double> nearest;
    m_tileAreas.search(ray, [&](std::uint32_t index) {
        const Tile& tile = m_tiles[index];
        if (!tile.water || tile.isGoneAt(tick) || ray.from.z < *tile.water || ray.to.z >= *tile.water)
            return false;
        const double share = (ray.from.z - *tile.water) / (ray.from.z - ray.to.z);
        if (tile.field->covers(ray.at(share).x, ray.at(share).y))
            nearest = std::min(share, nearest.value_or(1));
        return false;
    });
    return nearest;
}

std::optional<double> World::groundAt(double x, double y, Tick tick) const
{
    std::optional<double> ground;
    m_tileAreas.search({{x, y, 0}, {x, y, 0}}, [&](std::uint32_t index) {
        if (const Tile& tile = m_tiles[index]; !tile.isGoneAt(tick) && tile.field->covers(x, y))
            ground = std::fmax(ground.value_or(std::nan("")), tile.field->heightAt(x, y));
        return false;
    });
    return ground;
}

} // namespace sightline
