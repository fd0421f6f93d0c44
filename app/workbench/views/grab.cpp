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

std::optional<Vec3> groundUnder(const Segment& ray, const ViewModel& viewModel)
{
    const Trace trace
        = viewModel.context().world->trace({.ray = ray, .tick = viewModel.snapshot.tick, .channel = Channel::Shell});
    if (trace.blocker)
        return ray.at(trace.blocker->share);
    return viewModel.context().match->map.terrain.empty() ? onLevel(ray, 0) : std::nullopt;
}

std::optional<Grab> Grab::take(Session& session, UnitIndex unit, const Segment& ray, Way way, double pixel)
{
    constexpr double kLampPixels = 16;
    const ViewModel& viewModel = *session.viewModel();
    Grab grab;
    if (unit != kNoUnit) {
        const Pose& pose = viewModel.snapshot.unitStates[unit].pose;
        grab.m_thing = {Thing::Kind::Unit, session.match().units[unit].id};
        grab.m_pivot = pose.position;
        grab.m_held = onLevel(ray, pose.position.z).value_or(pose.position);
        grab.m_bearing = pose.hull.yaw + (way == Way::TurnTurret ? pose.turret.value_or(0) : 0);
    } else if (const auto met
        = objectOn(ray, viewModel.context(), viewModel.snapshot.tick, std::max(1.0, kLampPixels * pixel))) {
        const Bounds bounds = boundsOf(met->first, viewModel.context(), viewModel.snapshot);
        grab.m_thing = met->first;
        grab.m_pivot = bounds.center();
        grab.m_held = ray.at(met->second);
        grab.m_bearing = bearingOf(grab.m_held - grab.m_pivot);
        const Vec3 whole = session.scenery()->bounds().size();
        grab.m_drags
            = bounds.size().x * bounds.size().y < whole.x * whole.y / 16 || session.sandbox().chosen() == grab.m_thing;
        way = std::min(way, Way::Turn);
    } else {
        return std::nullopt;
    }
    grab.m_way = way;
    grab.m_before = session.sandbox().edits().changeOf(grab.m_thing);
    grab.m_gesture = session.sandbox().newGesture();
    return grab;
}

void Grab::dragTo(Session& session, const Segment& ray) const
{
    const auto pointer = onLevel(ray, m_held.z);
    if (!pointer)
        return;
    const auto tenths = [](double value) { return std::round(value * 10) / 10; };
    Alterations::Change change = m_before;
    if (m_way == Way::Slide) {
        change.east = tenths(change.east + pointer->x - m_held.x);
        change.north = tenths(change.north + pointer->y - m_held.y);
    } else {
        double& angle = m_way == Way::Turn ? change.turn : change.turret;
        angle = tenths(turnBetween(m_bearing - angle, bearingOf(*pointer - m_pivot)));
    }
    session.sandbox().change(m_thing, change, m_gesture);
}

} // namespace sightline
