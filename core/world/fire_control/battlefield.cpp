#include "core/world/fire_control/battlefield.h"

namespace sightline {

std::string Surface::id(const Match& match) const
{
    switch (kind) {
    case Kind::Terrain: return "terrain";
    case Kind::Water: return "water";
    case Kind::Solid: return match.map.solids[index].id;
    case Kind::Vehicle: return match.units[index].id;
    case Kind::Nothing: break;
    }
    return {};
}

Surface surfaceOf(const Obstacle& obstacle)
{
    return obstacle.kind == ObstacleKind::Solid ? Surface{Surface::Kind::Solid, obstacle.index}
                                                : Surface{Surface::Kind::Terrain};
}

Vec3 Battlefield::pivotOf(UnitIndex unit) const
{
    const Pose& pose = unitStates[unit].pose;
    return pose.position + hullOf(unit).up * statsOf(unit).body.gunHeight();
}

Vec3 Battlefield::stepOf(UnitIndex unit) const
{
    return unitStates[unit].placed && before[unit] ? unitStates[unit].pose.position - before[unit]->position : Vec3{};
}

const CylinderTree& Battlefield::vehicles() const
{
    if (std::exchange(placings.listedAt, tick()) == tick())
        return placings.vehicles;
    thread_local std::vector<CylinderTree::Item> items;
    items.clear();
    for (UnitIndex unit = 0; unit < unitStates.size(); ++unit) {
        const double reach = statsOf(unit).body.armourReach + roughSize(stepOf(unit));
        if (unitStates[unit].placed)
            items.push_back({unitStates[unit].pose.position, reach, reach, unit});
    }
    placings.vehicles.list(items);
    return placings.vehicles;
}

void Battlefield::strikeVehicles(const Segment& ray, UnitIndex own, const Span& during, Strike& strike) const
{
    vehicles().search(Corridor::of(ray), [&](UnitIndex unit) {
        if (unit == own)
            return false;
        // The ray as the vehicle sees it, which stands at its pose of this tick and has yet to get there.
        const Vec3 step = during.enter < 1 ? stepOf(unit) : Vec3{};
        const Segment relative{ray.from + step * (1 - during.enter), ray.to + step * (1 - during.exit)};
        if (const auto share = placings.ofUnit[unit].armourHit(statsOf(unit).body, unitStates[unit].pose, relative))
            strike.keepNearer({Surface::Kind::Vehicle, unit}, *share);
        return false;
    });
}

void Battlefield::strikeWater(const Segment& ray, Strike& strike) const
{
    if (const auto share = surroundings.world.waterHit(ray, tick()))
        strike.keepNearer({Surface::Kind::Water}, *share);
}

UnitIndex Battlefield::enemyAlong(UnitIndex own, const Vec3& from, const Vec3& direction) const
{
    constexpr double kWidestDegrees = 10;
    UnitIndex nearest = kNoUnit;
    double most = sinCos(kWidestDegrees).cos;
    for (UnitIndex unit = 0; unit < unitStates.size(); ++unit) {
        if (!unitStates[unit].canBeChecked() || teams.allied(unit, own))
            continue;
        if (const double cosine = dot(direction, normalized(middleOf(unit) - from)); cosine > most) {
            most = cosine;
            nearest = unit;
        }
    }
    return nearest;
}

} // namespace sightline
