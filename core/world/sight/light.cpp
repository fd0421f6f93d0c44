#include "core/world/sight/light.h"

namespace sightline {

bool Illumination::isOn(const Lamp& lamp, const Surroundings& surroundings) const
{
    return surroundings.world.exists(lamp, surroundings.tick)
        && (surroundings.without.empty() || lamp.id != surroundings.without)
        && std::ranges::find(lampsOff, lamp.id) == lampsOff.end();
}

LampShare lightFrom(std::uint32_t index, const Vec3& point, const Surroundings& surroundings)
{
    const Lamp& lamp = surroundings.map.lamps[index];
    const Vec3 way = point - lamp.position;
    LampShare share{index, lamp.intensity * std::max(0.0, 1 - length(way) / lamp.radius), {}};
    if (lamp.direction && lamp.cone
        && !atMost(angleOf(length(cross(*lamp.direction, way)), dot(*lamp.direction, way)), *lamp.cone / 2))
        share.light = 0;
    if (share.light > 0)
        share.shadow = surroundings.world.trace(surroundings.query({lamp.position, point})).blocker;
    return share;
}

double lightAt(const Vec3& point, const Illumination& illumination, const Surroundings& surroundings,
    std::vector<LampShare>* shares)
{
    double light = illumination.ambient;
    const std::vector<Lamp>& lamps = surroundings.map.lamps;
    for (std::uint32_t index = 0; index < lamps.size(); ++index) {
        if (distance(lamps[index].position, point) >= lamps[index].radius
            || !illumination.isOn(lamps[index], surroundings))
            continue;
        const LampShare share = lightFrom(index, point, surroundings);
        light += share.shadow ? 0 : share.light;
        if (shares != nullptr && share.light > 0)
            shares->push_back(share);
    }
    return std::min(light, 1.0);
}

} // namespace sightline
