#include "app/workbench/views/grab.h"

#include "core/world/rays/shapes.h"

namespace sightline {
namespace {

std::optional<Vec3> onLevel(const Segment& ray, double height)
{
    const double share = (height - ray.from.z) / ray.step().z;
    return share > 0 && share <= 1 ? std::optional(ray.at(share)) : std::nullopt;
}

} // namespace

std::optional<Grab> Grab::take(const Session& session, UnitIndex unit, const Segment& ray, bool turning)
{
    const ViewModel& viewModel = *session.viewModel();
    Grab grab;
    if (unit != kNoUnit) {
        const Pose& pose = viewModel.snapshot.unitStates[unit].pose;
        grab.m_thing = {false, unit};
        grab.m_held = onLevel(ray, pose.position.z).value_or(pose.position);
        grab.m_turning = turning ? std::optional(pose) : std::nullopt;
    } else {
        const std::vector<Foliage>& all = viewModel.context().match->map.foliage;
        double nearest = kInfinity;
        for (std::uint32_t index = 0; index < all.size(); ++index) {
            const auto span
                = Volume(viewModel.context().world->boxOf(all[index], index, viewModel.snapshot.tick), all[index].shape)
                      .crossing(ray);
            if (span && span->enter < nearest
                && viewModel.context().world->exists(all[index], viewModel.snapshot.tick)) {
                nearest = span->enter;
                grab.m_thing = {true, index};
            }
        }
        if (nearest == kInfinity || turning)
            return std::nullopt;
        grab.m_held = ray.at(nearest);
    }
    grab.m_before = session.moveOf(grab.m_thing);
    return grab;
}

void Grab::dragTo(Session& session, const Segment& ray) const
{
    const auto pointer = onLevel(ray, m_held.z);
    if (!pointer)
        return;
    const auto tenths = [](double value) { return std::round(value * 10) / 10; };
    Alterations::Move move = m_before;
    if (m_turning) {
        const double recorded = m_turning->hull.yaw + m_turning->turret.value_or(0) - m_before.turret;
        move.turret = tenths(turnBetween(recorded, bearingOf(*pointer - m_turning->position)));
    } else {
        move.east = tenths(move.east + pointer->x - m_held.x);
        move.north = tenths(move.north + pointer->y - m_held.y);
    }
    session.move(m_thing, move);
}

} // namespace sightline
