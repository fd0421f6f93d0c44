#include "core/systems/stealth/glimpse.h"

namespace sightline {
namespace {

void measureExposure(
    Glimpse& glimpse, const Actor& guard, const Actor& target, const Surroundings& surroundings, Detail detail)
{
    const Body& body = target.stats.body;
    const PlacedBody looker(guard.stats.body, guard.state.pose);
    const PlacedBody placed(body, target.state.pose);
    const Sighting sighting{looker.position, placed.position, target.state.firedRecently()};
    thread_local SightLine line;
    double least = kInfinity;
    double leastPossible = kInfinity;
    std::size_t pointsPossible = 0;
    for (std::size_t point = 0; point < body.checkPoints.size(); ++point) {
        Clearance best = Clearance::Blocked;
        for (std::size_t spotter = 0; spotter < guard.stats.body.spotters.size(); ++spotter) {
            castSightLine({looker.at(guard.stats.body.spotters[spotter]), placed.at(body.checkPoints[point])}, sighting,
                surroundings, detail, line);
            const double bonus
                = bonusOf(line.foliageSum, guard.loadout(), target.loadout(), surroundings.rules.foliage);
            if (detail == Detail::Full) {
                addObjectsOn(line, surroundings.map, glimpse.objects);
                glimpse.rays.push_back({spotter, point, line, bonus});
            }
            best = std::min(best, line.clearance());
            least = line.clearance() == Clearance::Open ? std::min(least, bonus) : least;
            leastPossible = line.clearance() != Clearance::Blocked ? std::min(leastPossible, bonus) : leastPossible;
        }
        glimpse.pointsReached += best == Clearance::Open ? 1 : 0;
        pointsPossible += best != Clearance::Blocked ? 1 : 0;
    }
    const auto exposureOf = [&](std::size_t points, double bonus) {
        return points == 0 ? 0
                           : static_cast<double>(points) / static_cast<double>(body.checkPoints.size()) * (1 - bonus);
    };
    glimpse.environment = glimpse.pointsReached > 0 ? least : 0;
    glimpse.exposure = exposureOf(glimpse.pointsReached, least);
    glimpse.mostExposure = exposureOf(pointsPossible, leastPossible);
}

} // namespace

Glimpse glimpseOf(const Actor& guard, const Actor& target, const Illumination& illumination,
    const Surroundings& surroundings, Detail detail)
{
    const StealthRules& rules = surroundings.rules.stealth;
    const bool full = detail == Detail::Full;
    Glimpse glimpse;
    glimpse.distance = distance(guard.position(), target.position());
    if (guard.stats.viewRange)
        glimpse.viewRange = guard.viewRangeFrom(*guard.stats.viewRange);
    glimpse.nearness = nearnessAt(glimpse.distance, glimpse.viewRange.value_or(0), rules);
    if (glimpse.nearness == 0 && glimpse.viewRange && !full)
        return glimpse;
    const Vec3 way = flat(target.position() - guard.position());
    glimpse.offAxis = way == Vec3{} ? 0 : std::abs(turnBetween(guard.state.pose.hull.yaw, bearingOf(way)));
    glimpse.inCone = atMost(glimpse.offAxis, rules.cone / 2);
    if (!glimpse.inCone && !full)
        return glimpse;
    const Pose& pose = target.state.pose;
    glimpse.light = pose.light
        ? std::min(1.0, *pose.light)
        : lightAt(middleOf(target.stats.body, pose), illumination, surroundings, full ? &glimpse.lamps : nullptr);
    glimpse.dark = below(glimpse.light, rules.darkness);
    if (glimpse.dark && !full)
        return glimpse;
    measureExposure(glimpse, guard, target, surroundings, detail);
    const auto gainAt = [&](double nearness, double exposure) {
        return glimpse.inCone && !glimpse.dark
            ? std::min(rules.maxGain, rules.gain * glimpse.light * nearness * exposure * guard.stats.alertness)
            : 0;
    };
    glimpse.gain = gainAt(glimpse.nearness, glimpse.exposure);
    glimpse.mostGain = gainAt(glimpse.viewRange ? glimpse.nearness : 1, glimpse.mostExposure);
    return glimpse;
}

} // namespace sightline
