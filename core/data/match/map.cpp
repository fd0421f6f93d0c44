#include "core/data/match/map.h"

namespace sightline {

Bounds Box::bounds() const
{
    Vec3 reach;
    for (const Vec3& axis : axes)
        reach = reach + Vec3{std::abs(axis.x), std::abs(axis.y), std::abs(axis.z)};
    return {center - reach, center + reach};
}

std::vector<Vec3> Box::shadow(bool round) const
{
    std::vector<Vec3> outline;
    for (int step = 0; round && step < 16; ++step) {
        const Vec3 outward = directionOf(22.5 * step);
        outline.push_back(at(normalized({dot(axes[0], outward), dot(axes[1], outward), dot(axes[2], outward)})));
    }
    if (round)
        return outline;
    // The edges of a box's shadow are its axes, in order of their direction.
    std::array<Vec3, 3> edges = axes;
    for (Vec3& edge : edges)
        edge = bearingOf(edge) < 180 ? edge : edge * -1;
    std::ranges::sort(edges, {}, bearingOf);
    outline.push_back(center - edges[0] - edges[1] - edges[2]);
    for (std::size_t edge = 0; edge < 5; ++edge)
        outline.push_back(outline.back() + edges[edge % 3] * (edge < 3 ? 2 : -2));
    return outline;
}

Bounds Mesh::bounds() const
{
    Bounds result;
    for (const Vec3& vertex : vertices)
        result.add(vertex);
    return result;
}

Bounds TerrainTile::bounds() const
{
    double lowest = kInfinity;
    double highest = -kInfinity;
    for (const double height : heights->values) {
        lowest = height < lowest ? height : lowest;
        highest = height > highest ? height : highest;
    }
    if (lowest > highest)
        lowest = highest = 0;
    return {{origin.x, origin.y, lowest},
        {origin.x + cell * (heights->columns - 1), origin.y + cell * (heights->rows - 1), highest}};
}

Bounds Map::bounds() const
{
    Bounds result;
    for (const TerrainTile& tile : terrain)
        result.add(tile.bounds());
    for (const Solid& solid : solids)
        result.add(solid.bounds());
    for (const Foliage& volume : foliage)
        result.add(volume.box.bounds());
    return result;
}

void Map::append(const Map& other)
{
    const auto extend = [](auto& list, const auto& more) { list.insert(list.end(), more.begin(), more.end()); };
    extend(terrain, other.terrain);
    extend(solids, other.solids);
    extend(foliage, other.foliage);
    extend(lamps, other.lamps);
    extend(zones, other.zones);
    extend(probes, other.probes);
    extend(guides, other.guides);
}

void Map::retime(const std::function<Tick(Tick)>& convert)
{
    const auto move = [&](auto& list, auto tickOf) {
        for (auto& item : list)
            item.*tickOf = convert(item.*tickOf);
    };
    move(terrain, &MapObject::appears);
    move(solids, &MapObject::appears);
    move(foliage, &MapObject::appears);
    move(lamps, &MapObject::appears);
    move(zones, &MapObject::appears);
    move(probes, &Probe::tick);
    move(guides, &Guide::tick);
}

} // namespace sightline
