#include "core/world/knowledge/listening.h"

#include "core/world/rays/shapes.h"

namespace sightline {
namespace {

const Zone* perchOf(const Actor& sniper, const Surroundings& surroundings)
{
    // From its feet to its middle, so that it is inside a zone that stands on its ground or hangs round its body.
    const Segment stance{sniper.position(), middleOf(sniper.stats.body, sniper.state.pose) + Vec3{0, 0, 0.01}};
    for (const Zone& zone : surroundings.map.zones) {
        if (zone.perch && surroundings.world.exists(zone, surroundings.tick) && Volume(zone.box).crossing(stance))
            return &zone;
    }
    return nullptr;
}

} // namespace

double nearnessAt(double distance, double viewRange, const StealthRules& rules)
{
    return below(distance, viewRange) ? std::min(1.0, (viewRange - distance) / (viewRange * (1 - rules.nearShare))) : 0;
}

Listening listeningOf(const Actor& listener, const Actor& sniper, int furtherShots, const Surroundings& surroundings)
{
    const SniperRules& rules = surroundings.rules.sniper;
    const double viewRange = listener.viewRangeFrom(listener.stats.viewRange.value_or(0));
    Listening listening;
    listening.distance = distance(listener.position(), sniper.position());
    listening.nearness = nearnessAt(listening.distance, viewRange, surroundings.rules.stealth);
    listening.inEarshot = atMost(listening.distance, viewRange * rules.rangeFactor);
    listening.perch = perchOf(sniper, surroundings);
    listening.gain = rules.gain * (1 + listening.nearness) * (1 + rules.repeat * furtherShots)
        * listener.stats.alertness * (listening.perch != nullptr ? *listening.perch->perch : 1)
        * sniper.loadout().meterFactor;
    return listening;
}

} // namespace sightline
