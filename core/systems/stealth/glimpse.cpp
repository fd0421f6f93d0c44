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
    for (const BodyPoint& point : body.checkPoints) {
        bool reached = false;
        for (const BodyPoint& spotter : guard.stats.body.spotters) {
            castSightLine({looker.at(spotter), placed.at(point)}, sighting, surroundings, Detail::Verdict, line);
            if (detail == Detail::Full)
                addObjectsOn(line, surroundings.map, glimpse.objects);
            glimpse.uncertain = glimpse.uncertain || line.clearance() == Clearance::Uncertain;
            if (line.clearance() != Clearance::Open)
                continue;
            reached = true;
            least = std::min(
                least, bonusOf(line.foliageSum, guard.loadout(), target.loadout(), surroundings.rules.foliage));
        }
        glimpse.pointsReached += reached ? 1 : 0;
    }
    glimpse.environment = glimpse.pointsReached > 0 ? least : 0;
    glimpse.exposure = static_cast<double>(glimpse.pointsReached) / static_cast<double>(body.checkPoints.size())
        * (1 - glimpse.environment);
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
    if (glimpse.nearness == 0 && !full)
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
    if (glimpse.inCone && !glimpse.dark)
        glimpse.gain = std::min(
            rules.maxGain, rules.gain * glimpse.light * glimpse.nearness * glimpse.exposure * guard.stats.alertness);
    return glimpse;
}

} // namespace sightline
