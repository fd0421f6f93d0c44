#include "core/world/bundle.h"

namespace sightline {

static std::pair<Vec3, double> ballRound(std::span<const Vec3> points)
{
    Bounds bounds;
    for (const Vec3& point : points)
        bounds.add(point);
    return {bounds.center(), length(bounds.size()) / 2};
}

Bundle::Bundle(std::span<const Vec3> starts, std::span<const Vec3> ends)
    : m_starts(starts)
    , m_ends(ends)
{
    std::tie(corridor.axis.from, corridor.startRadius) = ballRound(starts);
    std::tie(corridor.axis.to, corridor.endRadius) = ballRound(ends);
    size = roughSize(corridor.axis.step()) + corridor.startRadius + corridor.endRadius;
    for (const Vec3& start : starts) {
        const wide::Floats from = floatsOf(start - origin());
        for (const Vec3& end : ends) {
            const wide::Floats to = floatsOf(end - origin());
            for (std::size_t axis = 0; axis < 3; ++axis) {
                floats.from[axis][floats.count] = from[axis];
                floats.to[axis][floats.count] = to[axis];
            }
            ++floats.count;
        }
    }
}

} // namespace sightline
