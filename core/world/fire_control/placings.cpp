#include "core/world/fire_control/placings.h"

namespace sightline {
namespace {

Box hullBoxOf(const Dims& dims, const PlacedBody& placed)
{
    return Box::turned(placed.position + placed.hull.up * (dims.hullHeight / 2),
        {dims.width, dims.length, dims.hullHeight}, placed.hull);
}

Box turretBoxOf(const Dims& dims, const PlacedBody& placed)
{
    return Box::turned(
        placed.gunPivot, {dims.turretWidth, dims.turretLength, dims.height - dims.hullHeight}, placed.turret);
}

bool hasNoSize(const Box& box)
{
    return atMost(box.signedVolume(), 0);
}

std::optional<Volume> volumeOf(const Box& box)
{
    return hasNoSize(box) ? std::nullopt : std::optional(Volume(box));
}

} // namespace

std::vector<Box> armourOf(const Body& body, const Pose& pose)
{
    const PlacedBody placed(body, pose);
    std::vector<Box> boxes{hullBoxOf(body.dims, placed), turretBoxOf(body.dims, placed)};
    std::erase_if(boxes, hasNoSize);
    return boxes;
}

const Basis& Placing::hull(const Attitude& attitude)
{
    if (std::exchange(m_attitude, attitude) != attitude || !m_hull)
        m_hull = basisOf(attitude);
    return *m_hull;
}

const Reticle::Axes& Placing::axes(const Reticle& reticle)
{
    if (std::exchange(m_reticle, reticle) != reticle)
        m_axes = reticle.axes();
    return m_axes;
}

void Placing::place(const Body& body, const Pose& pose)
{
    if (m_placed && pose == m_pose)
        return;
    if (pose.position != m_pose.position || pose.hull != m_pose.hull)
        m_hullArmour.reset();
    m_turretArmour.reset();
    m_middle.reset();
    m_pose = pose;
    m_placed.emplace(body, pose, hull(pose.hull));
}

const Vec3& Placing::middle(const Body& body, const Pose& pose)
{
    place(body, pose);
    if (!m_middle)
        m_middle = middleOf(body, *m_placed);
    return *m_middle;
}

std::optional<double> Placing::armourHit(const Body& body, const Pose& pose, const Segment& ray)
{
    place(body, pose);
    if (!m_hullArmour)
        m_hullArmour = volumeOf(hullBoxOf(body.dims, *m_placed));
    if (!m_turretArmour)
        m_turretArmour = volumeOf(turretBoxOf(body.dims, *m_placed));
    std::optional<double> nearest;
    for (const std::optional<Volume>* volume : {&*m_hullArmour, &*m_turretArmour}) {
        if (const auto span = *volume ? (*volume)->crossing(ray) : std::nullopt)
            nearest = std::min(span->enter, nearest.value_or(1));
    }
    return nearest;
}

} // namespace sightline
