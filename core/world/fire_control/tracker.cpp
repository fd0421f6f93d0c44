#include "core/world/fire_control/tracker.h"

namespace sightline {

const TargetMark* Tracker::find(UnitIndex unit) const
{
    const auto found = std::ranges::find(marks, unit, &TargetMark::unit);
    return found == marks.end() ? nullptr : &*found;
}

void Tracker::remove(UnitIndex unit)
{
    std::erase_if(marks, [&](const TargetMark& mark) { return mark.unit == unit; });
    if (unit == current) {
        current = kNoUnit;
        letGo();
    }
}

void Tracker::track(UnitIndex unit, Tick tick, const std::optional<Reticle>& from)
{
    letGo();
    current = unit;
    tracking = true;
    since = tick;
    swingFrom = from;
}

void Tracker::letGo()
{
    tracking = overridden = false;
    shift = overshoot = {};
    pointer.reset();
}

UnitIndex Tracker::neighbour(int way, const Reticle& reticle, const Vec3& pivot, const Battlefield& field) const
{
    const auto placeOf = [&](const TargetMark& mark) {
        return std::pair(bearingOf(field.unitStates[mark.unit].pose.position - pivot), mark.number);
    };
    std::vector<std::pair<std::pair<double, int>, UnitIndex>> ring;
    for (const TargetMark& mark : marks) {
        if (mark.dropsAt == kNever)
            ring.emplace_back(placeOf(mark), mark.unit);
    }
    if (ring.empty())
        return kNoUnit;
    std::ranges::sort(ring);
    if (way < 0)
        std::ranges::reverse(ring);
    const auto here = current != kNoUnit ? placeOf(*find(current)) : std::pair(reticle.bearing, 0);
    const auto next = std::ranges::find_if(
        ring, [&](const auto& entry) { return way > 0 ? entry.first > here : entry.first < here; });
    return (next != ring.end() ? *next : ring.front()).second;
}

void Tracker::dropWrecks(const Reticle& reticle, const Vec3& pivot, const Battlefield& field)
{
    for (TargetMark& mark : marks) {
        if (mark.dropsAt == kNever && field.unitStates[mark.unit].presence == Presence::Destroyed)
            mark.dropsAt = field.after(field.rules().fcs.wreckHold);
    }
    std::erase_if(marks, [&](const TargetMark& mark) { return field.tick() >= mark.dropsAt; });
    if (current == kNoUnit || find(current) != nullptr)
        return;

    current = kNoUnit;
    double most = -kInfinity;
    for (const TargetMark& mark : marks) {
        const double cosine = dot(reticle.direction(), normalized(field.middleOf(mark.unit) - pivot));
        if (mark.dropsAt == kNever && cosine > most) {
            most = cosine;
            current = mark.unit;
        }
    }
    if (current == kNoUnit)
        letGo();
    else if (tracking)
        track(current, field.tick(), reticle);
}

bool Tracker::push(double right, double up, const FcsRules& rules)
{
    const double limit = rules.shiftLimit / rules.nudge;
    bool past = false;
    for (std::size_t axis = 0; axis < shift.size(); ++axis) {
        const double wanted = shift[axis] + (axis == 0 ? right : up);
        shift[axis] = std::clamp(wanted, -limit, limit);
        overshoot[axis] += wanted - shift[axis];
        past = past || !below(std::abs(overshoot[axis]), rules.overridePoints);
    }
    return past;
}

Reticle Tracker::follow(const Vec3& pivot, const Battlefield& field) const
{
    const FcsRules& rules = field.rules().fcs;
    const double degreesAPoint = rules.nudge / kRadiansPerDegree;
    const Reticle middle = reticleOn(field.middleOf(current), pivot, rules.sightOffset);
    const Reticle wanted{
        compassAngle(middle.bearing + shift[0] * degreesAPoint), middle.elevation + shift[1] * degreesAPoint};
    const Tick swing = field.match.clock().ticks(rules.swing);
    if (!swingFrom || field.tick() - since >= swing)
        return wanted;
    const double share = static_cast<double>(field.tick() - since) / swing;
    return {compassAngle(swingFrom->bearing + turnBetween(swingFrom->bearing, wanted.bearing) * share),
        swingFrom->elevation + (wanted.elevation - swingFrom->elevation) * share};
}

std::optional<ObstacleKind> Tracker::lostBehind(const Vec3& eye, double thermal, const Battlefield& field) const
{
    const FcsRules& rules = field.rules().fcs;

    const bool seesThroughSmoke = rules.thermalTracking && !below(thermal, rules.thermalStrength);
    const Body& body = field.statsOf(current).body;
    const PlacedBody placed(body, field.unitStates[current].pose);
    std::optional<ObstacleKind> cause;
    for (const BodyPoint& point : body.checkPoints) {
        const Segment ray{eye, placed.at(point)};
        const auto crosses = [&](const Smoke& smoke) { return crossingOf(smoke, ray).has_value(); };
        if (const auto blocker = field.surroundings.world.trace({ray, field.tick()}).blocker)
            cause = cause.value_or(blocker->kind);
        else if (!seesThroughSmoke && std::ranges::any_of(field.surroundings.smoke, crosses))
            cause = ObstacleKind::Smoke;
        else
            return std::nullopt;
    }
    return cause;
}

} // namespace sightline
