#include "core/systems/grid/grid.h"

namespace sightline {
namespace {

/// Whether a convex outline and a square share more than an edge.
bool overlapsSquare(const std::vector<Vec3>& outline, const Vec3& center, double half)
{
    const auto separates = [&](const Vec3& axis) {
        double low = kInfinity;
        double high = -kInfinity;
        for (const Vec3& corner : outline) {
            low = std::min(low, dot(flat(corner - center), axis));
            high = std::max(high, dot(flat(corner - center), axis));
        }
        const double reach = half * (std::abs(axis.x) + std::abs(axis.y));
        return axis != Vec3{} && (!below(low, reach) || atMost(high, -reach));
    };
    for (std::size_t corner = 0; corner < outline.size(); ++corner) {
        const Vec3 edge = outline[(corner + 1) % outline.size()] - outline[corner];
        if (separates(normalized({edge.y, -edge.x, 0})))
            return false;
    }
    return !separates({1, 0, 0}) && !separates({0, 1, 0});
}

} // namespace

Grid::Grid(const Match& match, std::shared_ptr<const World> world, const Rules& rules)
    : m_world(std::move(world))
    , m_model(parseName<GridModel>(rules.sightModel, "sight.model"))
    , m_rules(rules.own<GridRules>())
    , m_origin(match.map.terrain.front().origin)
{
    const auto collect = [&](const auto& objects) {
        for (const MapObject& object : objects)
            m_contents->changes.insert(m_contents->changes.end(), {object.appears, m_world->removalOf(object)});
    };
    collect(match.map.terrain);
    if (m_model == GridModel::Terrace) {
        collect(match.map.solids);
        collect(match.map.foliage);
        indexOccupants(match.map);
    }
    std::ranges::sort(m_contents->changes);
}

Grid Grid::under(const Rules& other) const
{
    Grid grid = *this;
    grid.m_rules = other.own<GridRules>();
    return grid;
}

void Grid::indexOccupants(const Map& map)
{
    m_contents->mayBeOccupied.resize(kSlotsAcross * kSlotsAcross);
    Bounds land;
    for (const TerrainTile& tile : map.terrain)
        land.add(tile.bounds());
    for (std::uint32_t index = 0; index < map.solids.size(); ++index) {
        const Solid& solid = map.solids[index];
        const Occupant occupant{index, solid.appears, m_world->removalOf(solid), false, solid.approximate};
        if (!solid.blocks.has(Channel::Sight))
            continue;
        if (!solid.mesh) {
            occupy(solid.box, false, occupant, m_world->movingSolids(), land);
            continue;
        }
        for (const auto& [a, b, c] : solid.mesh->triangles)
            occupy({solid.mesh->vertices[a], solid.mesh->vertices[b], solid.mesh->vertices[c]}, occupant, land);
    }
    for (std::uint32_t index = 0; index < map.foliage.size(); ++index) {
        if (const Foliage& tree = map.foliage[index]; tree.kind == FoliageKind::Canopy)
            occupy(tree.box, tree.shape == FoliageShape::Ellipsoid,
                {index, tree.appears, m_world->removalOf(tree), true, false}, m_world->movingFoliage(), land);
    }
}

void Grid::occupy(const Box& box, bool round, Occupant occupant, const Motions& moving, const Bounds& land)
{
    const auto motion = moving.find(occupant.index);
    if (motion == moving.end())
        return occupy(box.shadow(round), occupant, land);
    occupant.motion = m_contents->motions.emplace_back(motion->second.get());
    const Bounds swept = occupant.motion->bounds();
    occupy(Box::turned(swept.center(), swept.size()).shadow(false), occupant, land);
}

void Grid::occupy(const std::vector<Vec3>& outline, const Occupant& occupant, const Bounds& land)
{
    constexpr std::size_t kMostOccupied = 20'000'000;
    Bounds bounds;
    for (const Vec3& corner : outline)
        bounds.add(corner);
    const Cell first = cellAt({std::max(bounds.low.x, land.low.x), std::max(bounds.low.y, land.low.y), 0});
    const Cell last = cellAt({std::min(bounds.high.x, land.high.x), std::min(bounds.high.y, land.high.y), 0});
    if (first.row <= last.row && first.column <= last.column
        && (1.0 + last.row - first.row) * (1.0 + last.column - first.column)
                + static_cast<double>(m_contents->occupants.size())
            > kMostOccupied)
        refuse("solids and trees cover more than {} cells; use a larger grid.cell", kMostOccupied);
    for (Cell cell = first; cell.row <= last.row; ++cell.row) {
        for (cell.column = first.column; cell.column <= last.column; ++cell.column) {
            if (!overlapsSquare(outline, centerOf(cell), side() / 2))
                continue;
            m_contents->mayBeOccupied[slotOf(cell)] = true;
            std::vector<Occupant>& those = m_contents->occupants[keyOf(cell)];
            if (those.empty() || those.back().index != occupant.index || those.back().tree != occupant.tree)
                those.push_back(occupant);
        }
    }
}

Cell Grid::cellAt(const Vec3& place) const
{
    const auto index
        = [&](double metres) { return static_cast<std::int32_t>(std::floor((metres + kTolerance) / side())); };
    return {index(place.x - m_origin.x), index(place.y - m_origin.y)};
}

Site Grid::surfaceOf(const Cell& cell, double fallback, Tick tick) const
{
    const Vec3 center = centerOf(cell);
    const auto found = m_world->groundAt(center.x, center.y, tick);
    if (!found || std::isnan(*found))
        return {cell, fallback, fallback, !found, false};
    const double ground = *found;
    return {cell, std::max(ground, m_world->waterAt(center.x, center.y, tick).value_or(ground)), ground};
}

Site Grid::eyeOf(const Actor& unit, const Site& surface, Tick tick) const
{
    const Vec3& place = unit.position();
    Site eye = surface;
    // What flies or floats keeps its own height. What stands on a slope takes its cell's, so that all in a cell see
    // alike.
    if (!atMost(place.z - eye.ground, m_rules.landed)
        && !atMost(place.z - m_world->groundAt(place.x, place.y, tick).value_or(place.z), m_rules.landed))
        eye.ground = place.z;
    eye.height = eye.ground + std::ranges::max(unit.stats.body.spotters, {}, [](const BodyPoint& point) {
        return point.offset.z;
    }).offset.z;
    return eye;
}

CellView Grid::view(GridModel by, const Site& eye, const Site& surface, const Surroundings& surroundings) const
{
    if (by == GridModel::Circle || eye.cell == surface.cell)
        return {};
    if (const std::optional<bool> open = surroundings.world.assumedOpen())
        return *open ? CellView{} : CellView{Outcome::Failed, Obstacle{ObstacleKind::DoubtedMap, 0, 0.5}};
    if (!eye.known || !surface.known)
        return {Outcome::Unknown, Obstacle{ObstacleKind::UnknownGround, 0, eye.known ? 1.0 : 0.0}};
    if (by == GridModel::Terrace)
        return viewOverTerraces(eye, surface, surroundings);
    RayQuery query = surroundings.query(rayBetween(eye, surface));
    query.terrainOnly = true;
    const Trace trace = m_world->trace(query);
    if (trace.blocker)
        return {Outcome::Failed, trace.blocker};
    return {trace.doubt ? Outcome::Unknown : Outcome::Passed, trace.doubt};
}

/// Walks the cells that the line between the two centres crosses. In whole numbers, so that a corner is only touched.
CellView Grid::viewOverTerraces(const Site& eye, const Site& surface, const Surroundings& surroundings) const
{
    const Tick tick = surroundings.tick;
    const int own = levelOf(eye.ground);
    if (levelOf(surface.ground) > own)
        return {Outcome::Failed, Obstacle{ObstacleKind::Terrain, 0, 1}, levelOf(surface.ground)};
    const std::int64_t columns = std::abs(std::int64_t{surface.cell.column} - eye.cell.column);
    const std::int64_t rows = std::abs(std::int64_t{surface.cell.row} - eye.cell.row);
    CellView view;
    Cell cell = eye.cell;
    for (std::int64_t lead = columns - rows;;) {
        const std::int64_t was = lead;
        if (was >= 0) {
            cell.column += surface.cell.column > eye.cell.column ? 1 : -1;
            lead -= 2 * rows;
        }
        if (was <= 0) {
            cell.row += surface.cell.row > eye.cell.row ? 1 : -1;
            lead += 2 * columns;
        }
        if (cell == surface.cell)
            return view;
        const auto there = [&](ObstacleKind kind, std::uint32_t index) {
            return Obstacle{kind, index, distanceBetween(eye.cell, cell) / distanceBetween(eye.cell, surface.cell)};
        };
        const Vec3 center = centerOf(cell);
        const double ground = m_world->groundAt(center.x, center.y, tick).value_or(eye.ground);
        if (std::isnan(ground))
            view = view.obstacle ? view : CellView{Outcome::Unknown, there(ObstacleKind::UnknownGround, 0)};
        else if (levelOf(ground) > own)
            return {Outcome::Failed, there(ObstacleKind::Terrain, 0), levelOf(ground)};
        const auto found = m_contents->mayBeOccupied[slotOf(cell)] ? m_contents->occupants.find(keyOf(cell))
                                                                   : m_contents->occupants.end();
        for (const Occupant& occupant : found != m_contents->occupants.end() ? std::span<const Occupant>(found->second)
                                                                             : std::span<const Occupant>()) {
            const std::string& id = occupant.tree ? surroundings.map.foliage[occupant.index].id
                                                  : surroundings.map.solids[occupant.index].id;
            if (tick < occupant.appears || tick >= occupant.removed
                || (!surroundings.without.empty() && id == surroundings.without))
                continue;
            const bool round
                = occupant.tree && surroundings.map.foliage[occupant.index].shape == FoliageShape::Ellipsoid;
            if (occupant.motion != nullptr
                && !overlapsSquare(occupant.motion->at(tick).shadow(round), center, side() / 2))
                continue;
            const Obstacle obstacle = there(occupant.tree ? ObstacleKind::Tree : ObstacleKind::Solid, occupant.index);
            if (!occupant.approximate)
                return {Outcome::Failed, obstacle};
            view = view.obstacle ? view : CellView{Outcome::Unknown, obstacle};
        }
    }
}

} // namespace sightline
