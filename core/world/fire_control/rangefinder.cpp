#include "core/world/fire_control/rangefinder.h"

namespace sightline {
namespace {

/// The game's own search. No step before the exact hit can be under the ground, so it begins there.
std::optional<double> steppedGround(const Battlefield& field, const RangeReading& beam, double exact)
{
    const double step = field.rules().laser.groundStep;
    const auto isUnder = [&](double range) {
        const Vec3 point = beam.from + beam.direction * range;
        return point.z < field.surroundings.world.groundAt(point.x, point.y, field.tick()).value_or(-kInfinity);
    };
    for (double steps = std::floor(exact / step); steps * step < beam.range; ++steps) {
        double above = steps * step;
        double under = above + step;
        if (!isUnder(under))
            continue;
        while (under - above > 1e-4) {
            const double middle = (above + under) / 2;
            (isUnder(middle) ? under : above) = middle;
        }
        return under < beam.range ? std::optional(under) : std::nullopt;
    }
    return std::nullopt;
}

} // namespace

RangeReading lase(const Battlefield& field, UnitIndex own, const Vec3& from, const Vec3& direction)
{
    RangeReading reading{field.tick(), from, direction, field.rules().laser.reach, {}, {}};
    const auto cutAt = [&](const Surface& surface, double share) {
        reading.surface = surface;
        reading.range *= share;
    };
    Strike strike;
    field.strikeVehicles({from, reading.end()}, own, {1, 1}, strike);
    field.strikeWater({from, reading.end()}, strike);
    cutAt(strike.surface, strike.share);

    const World& world = field.surroundings.world;
    RayQuery query{{from, reading.end()}, field.tick(), Channel::Laser};
    if (world.isSurelyOpen(query, Uncertainty::Ignored))
        return reading;
    std::optional<Obstacle> blocker = world.trace(query).blocker;
    std::optional<double> exactGround;
    if (blocker && blocker->kind == ObstacleKind::Terrain) {
        exactGround = blocker->share * reading.range;
        query.withoutTerrain = true;
        blocker = world.trace(query).blocker;
    }
    if (blocker)
        cutAt(surfaceOf(*blocker), blocker->share);
    if (!exactGround)
        return reading;
    if (const auto ground = steppedGround(field, reading, *exactGround)) {
        reading.surface = {Surface::Kind::Terrain};
        reading.range = *ground;
    }
    if (reading.surface.kind != Surface::Kind::Terrain || reading.range - *exactGround > 0.01)
        reading.skippedGround = exactGround;
    return reading;
}

} // namespace sightline
