#include "core/fcs/battlefield.h"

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

std::vector<Box> armourOf(const Body& body, const Pose& pose)
{
    const Dims& dims = body.dims;
    const PlacedBody placed(body, pose);
    std::vector<Box> boxes{Box::turned(pose.position + placed.hull.up * (dims.hullHeight / 2),
                               {dims.width, dims.length, dims.hullHeight}, placed.hull),
        Box::turned(
            placed.gunPivot, {dims.turretWidth, dims.turretLength, dims.height - dims.hullHeight}, placed.turret)};
    std::erase_if(boxes, [](const Box& box) { return atMost(box.signedVolume(), 0); });
    return boxes;
}

std::optional<double> armourHit(const Body& body, const Pose& pose, const Segment& ray)
{
    const Dims& dims = body.dims;
    const double reach
        = std::max(dims.length, dims.turretLength) + std::max(dims.width, dims.turretWidth) + dims.height;
    const Vec3 step = ray.step();
    const Vec3 offset = pose.position - ray.from;
    const Vec3 aside = offset - step * std::clamp(dot(offset, step) / std::max(dot(step, step), kTolerance), 0.0, 1.0);
    std::optional<double> nearest;
    if (dot(aside, aside) > reach * reach)
        return nearest;
    for (const Box& box : armourOf(body, pose)) {
        if (const auto span = Volume(box).crossing(ray))
            nearest = std::min(span->enter, nearest.value_or(1));
    }
    return nearest;
}

Vec3 Battlefield::pivotOf(UnitIndex unit) const
{
    const Pose& pose = conditions[unit].pose;
    return pose.position + basisOf(pose.hull).up * profiles[unit].body.gunHeight();
}

Vec3 Battlefield::stepOf(UnitIndex unit) const
{
    return conditions[unit].placed && before[unit] ? conditions[unit].pose.position - before[unit]->position : Vec3{};
}

void Battlefield::strikeVehicles(const Segment& ray, UnitIndex own, const Span& during, Strike& strike) const
{
    for (UnitIndex unit = 0; unit < conditions.size(); ++unit) {
        if (unit == own || !conditions[unit].placed)
            continue;
        // The ray as the vehicle sees it, which stands at its pose of this tick and has yet to get there.
        const Vec3 step = during.enter < 1 ? stepOf(unit) : Vec3{};
        const Segment relative{ray.from + step * (1 - during.enter), ray.to + step * (1 - during.exit)};
        if (const auto share = armourHit(profiles[unit].body, conditions[unit].pose, relative))
            strike.keepNearer({Surface::Kind::Vehicle, unit}, *share);
    }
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
    for (UnitIndex unit = 0; unit < conditions.size(); ++unit) {
        if (!conditions[unit].canBeChecked() || match.units[unit].team == match.units[own].team)
            continue;
        if (const double cosine = dot(direction, normalized(middleOf(unit) - from)); cosine > most) {
            most = cosine;
            nearest = unit;
        }
    }
    return nearest;
}

} // namespace sightline
