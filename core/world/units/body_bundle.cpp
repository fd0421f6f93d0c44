#include "core/world/units/body.h"

#include <algorithm>

namespace sightline {

std::vector<wide::MountedPoints> Body::inLanes(const std::vector<BodyPoint>& points)
{
    std::vector<wide::MountedPoints> blocks((points.size() + wide::kWidth - 1) / wide::kWidth);
    for (std::size_t index = 0; index < blocks.size() * wide::kWidth; ++index) {
        const BodyPoint& point = points[std::min(index, points.size() - 1)];
        wide::MountedPoints& block = blocks[index / wide::kWidth];
        const std::size_t lane = index % wide::kWidth;
        block.offsets.set(lane, floatsOf(point.offset));
        block.onTurret[lane] = point.mount != Mount::Hull ? 1 : 0;
        block.onGun[lane] = point.mount == Mount::Gun ? 1 : 0;
        block.gunHeight = static_cast<float>(gunHeight());
        pointReach = std::max(pointReach, roughSize(point.offset) + gunHeight());
    }
    return blocks;
}

Bundle bundleBetween(const Body& observer, const Pose& from, const Body& target, const Pose& to, const BundlePart& part)
{
    wide::Lanes radians{};
    for (std::size_t first = 0; const Pose* pose : {&from, &to}) {
        const std::array degrees{
            pose->hull.yaw, pose->hull.pitch, pose->hull.roll, pose->turret.value_or(0), pose->gun.value_or(0)};
        for (std::size_t angle = 0; angle < degrees.size(); ++angle) {
            const double slight = std::abs(degrees[angle]) <= 360 ? degrees[angle] : turnBetween(0, degrees[angle]);
            radians[first + angle] = static_cast<float>(slight * kRadiansPerDegree);
        }
        first += wide::kWidth / 2;
    }
    std::array<wide::Points, 2> placed;
    wide::place({&observer.spotterLanes[part.firstSpotter / wide::kWidth],
                    &target.checkPointLanes[part.firstPoint / wide::kWidth]},
        radians, placed);
    const auto eye = [&](std::size_t spotter) {
        return floatsOf(from.position - to.position + vectorOf(placed[0].at(spotter % wide::kWidth)));
    };
    constexpr double kRoundings = 8; // Each of five turns errs by a few floats' worth.
    return {to.position,
        {placed[1], {eye(part.firstSpotter), eye(part.firstSpotter + part.spotters - 1)}, part.spotters,
            std::min(wide::kWidth, target.checkPoints.size() - part.firstPoint)},
        kRoundings * (observer.pointReach + target.pointReach)};
}

} // namespace sightline
