#include "core/world/fire_control/gunner.h"

#include "core/world/fire_control/grenades.h"

namespace sightline {

Gunner::Gunner(UnitIndex unit, std::span<Gun> guns, const Battlefield& field, GunTick& news)
    : m_unit(unit)
    , m_guns(guns)
    , m_gun(guns[unit])
    , m_field(field)
    , m_rules(field.rules())
    , m_news(news)
    , m_hull(field.hullOf(unit))
    , m_pivot(field.pivotOf(unit))
    , m_sightedBefore(m_gun.sighted)
    , m_turretBefore(m_gun.actual.turret)
    , m_elevationBefore(m_gun.actual.elevation)
    , m_moving(std::exchange(m_gun.moving, false))
{
}

void Gunner::begin()
{
    m_gun.resting = m_field.unitStates[m_unit].presence == Presence::Destroyed;
    if (!isReady())
        return m_gun.tracker.letGo();
    if (!m_gun.aimed && m_gun.sighted.range == 0) {
        const Vec3 bore = m_gun.actual.direction(m_hull);
        m_gun.reticle = {bearingOf(bore), elevationOf(bore)};
    }
    Tracker& tracker = m_gun.tracker;
    const UnitIndex before = tracker.current;
    tracker.dropWrecks(m_gun.reticle, m_pivot, m_field);
    if (tracker.tracking && tracker.current != before)
        m_sightedBefore.velocity = {};
    if (const auto cause = tracker.tracking && m_rules.fcs.trackingBreaks
            ? tracker.lostBehind(
                  eye(), Actor{m_field.statsOf(m_unit), m_field.unitStates[m_unit]}.loadout().thermal, m_field)
            : std::nullopt) {
        tracker.letGo();
        notice(GunNotice::Kind::TrackingLost,
            *cause == ObstacleKind::Smoke       ? "smoke"
                : *cause == ObstacleKind::Solid ? "a solid"
                                                : "terrain");
    }
}

void Gunner::notice(GunNotice::Kind kind, std::string detail)
{
    m_news.notices.push_back({kind, m_unit, m_gun.tracker.current, {}, std::move(detail)});
}

void Gunner::ignore(const GunnerInput& input, std::string_view reason)
{
    m_news.notices.push_back(
        {GunNotice::Kind::Ignored, m_unit, kNoUnit, {}, fmt::format("{}: {}", nameOf(input.action), reason)});
}

std::string_view Gunner::objectionTo(const GunnerInput& input) const
{
    using enum GunnerAction;
    const GunnerAction action = input.action;
    const UnitState& state = m_field.unitStates[m_unit];
    const bool isSetting
        = action == Aim || action == Mode || action == Ammo || action == Zoom || action == Warning || action == Range;
    if (state.presence == Presence::Destroyed && (action != Trigger || !state.placed))
        return "the vehicle is destroyed";
    if (!state.placed && !isSetting)
        return "the vehicle has no recorded position";
    const bool needsSight = action == Lase || action == Next || action == Previous
        || (action == Mark && !isCommanders(input)) || (action == Mode && modeOf(input) != FcsMode::Manual);
    if (m_gun.sightBroken && needsSight)
        return "the sight is broken";
    if (action == Lase && m_gun.mode == FcsMode::Manual)
        return "manual mode does not use the rangefinder";
    if (action == Mark && isCommanders(input) && !m_rules.fcs.commanderMarks)
        return "only the gunner can mark";
    if (action == Smoke && m_gun.salvosThrown >= m_rules.grenades.salvos)
        return "no grenades are left";
    if (action == Ammo && roundOf(input) == m_gun.round)
        return "it is already selected";
    return action == Clear && m_gun.tracker.marks.empty() ? "nothing is marked" : "";
}

void Gunner::act(const GunnerInput& input)
{
    if (const std::string_view objection = objectionTo(input); !objection.empty())
        return ignore(input, objection);
    followTarget();
    using enum GunnerAction;
    switch (input.action) {
    case Aim: return aim(input);
    case Nudge: return nudge(input);
    case Mode: return setMode(modeOf(input));
    case Ammo: return setRound(roundOf(input));
    case Zoom: m_gun.zoom = zoomOf(input); return;
    case Warning: m_gun.warning = warningOf(input); return;
    case Lase: return readRange(true, eye(), m_gun.reticle.direction());
    case Mark: return mark(input);
    case Next:
    case Previous: return step(input);
    case Trigger: return pullTrigger();
    case Smoke: return throwGrenades(m_unit, m_gun, m_field, m_news);
    case Range:
        m_gun.handRange = rangeOf(input);
        m_gun.lostLase.reset();
        return;
    case Clear: break;
    }
    takePointer();
    m_gun.tracker.remove(m_gun.tracker.current);
    m_gun.tracker.marks.clear();
}

void Gunner::aim(const GunnerInput& input)
{
    const Reticle wanted{compassAngle(input.bearing.value_or(m_gun.reticle.bearing)),
        std::clamp(input.elevation.value_or(m_gun.reticle.elevation), -90.0, 90.0)};
    m_justAimed = true;
    if (m_gun.tracker.tracking)
        m_gun.tracker.pointer = wanted;
    else
        m_gun.reticle = wanted;
    // The first aim says where the reticle is; it has not moved there.
    m_moving = std::exchange(m_gun.aimed, true) && m_moving;
}

/// An aim on the very tick on which tracking ends was meant for after it.
void Gunner::takePointer()
{
    if (m_justAimed && m_gun.tracker.pointer)
        m_gun.reticle = *m_gun.tracker.pointer;
}

void Gunner::nudge(const GunnerInput& input)
{
    Tracker& tracker = m_gun.tracker;
    if (!tracker.tracking) {
        const double degreesAPoint = m_rules.fcs.nudge / kRadiansPerDegree;
        m_gun.reticle = {compassAngle(m_gun.reticle.bearing + input.dx.value_or(0) * degreesAPoint),
            std::clamp(m_gun.reticle.elevation + input.dy.value_or(0) * degreesAPoint, -90.0, 90.0)};
    } else if (tracker.push(input.dx.value_or(0), input.dy.value_or(0), m_rules.fcs)) {
        followTarget();
        tracker.letGo();
        tracker.overridden = m_justOverridden = true;
        notice(GunNotice::Kind::Override);
    }
}

void Gunner::setMode(FcsMode mode)
{
    Tracker& tracker = m_gun.tracker;
    m_gun.mode = mode;
    if (mode != FcsMode::Auto) {
        takePointer();
        tracker.letGo();
    } else if (tracker.current != kNoUnit && !tracker.tracking) {
        track(tracker.current, true);
    }
}

void Gunner::setRound(Round round)
{
    m_gun.round = round;
    m_newRound = true;
    if (isMainGun(round) && std::exchange(m_gun.breech.chambered, round) != round)
        m_gun.breech.reload(m_field.match.units[m_unit].weapon, m_field);
}

/// Lead starts afresh with each target.
void Gunner::track(UnitIndex unit, bool swinging)
{
    m_gun.tracker.track(unit, m_field.tick(), swinging ? std::optional(m_gun.reticle) : std::nullopt);
    m_gun.aimed = true;
    m_sightedBefore.velocity = {};
}

void Gunner::mark(const GunnerInput& input)
{
    Tracker& tracker = m_gun.tracker;
    const bool commanders = isCommanders(input);
    const Reticle look
        = commanders ? Reticle{*input.bearing, input.elevation.value_or(0)} : tracker.pointer.value_or(m_gun.reticle);
    const Body& body = m_field.statsOf(m_unit).body;
    const Vec3 from = commanders ? m_field.unitStates[m_unit].pose.position + m_hull.up * body.dims.height
                                 : eyeOf(m_pivot, look, m_rules.fcs.sightOffset);
    const UnitIndex found = lase(m_field, m_unit, from, look.direction()).surface.unit();
    const bool fresh = found != kNoUnit && tracker.find(found) == nullptr;
    if (commanders && !fresh)
        return ignore(input, "the commander finds no unmarked vehicle there");
    if (fresh && m_field.unitStates[found].presence == Presence::Destroyed)
        return ignore(input, "that vehicle is destroyed");
    if (fresh && std::ssize(tracker.marks) >= m_rules.fcs.maxMarks)
        return ignore(input, fmt::format("{} targets are already marked", m_rules.fcs.maxMarks));

    if (fresh) {
        tracker.add(found);
        if (m_gun.sightBroken || (commanders && tracker.current != kNoUnit))
            return; // The commander takes no target from the gunner.
        m_gun.mode = FcsMode::Auto;
        return track(found, commanders);
    }
    if (found == kNoUnit) {
        tracker.current = kNoUnit;
        tracker.letGo();
    }
    tracker.remove(found);
    tracker.pointer.reset();
    m_gun.reticle = look;
}

void Gunner::step(const GunnerInput& input)
{
    const UnitIndex next
        = m_gun.tracker.neighbour(input.action == GunnerAction::Next ? 1 : -1, m_gun.reticle, m_pivot, m_field);
    if (next == kNoUnit)
        ignore(input, "no living target is marked");
    else if (m_gun.mode == FcsMode::Auto)
        track(next, true);
    else
        m_gun.tracker.current = next;
}

void Gunner::followTarget()
{
    if (m_gun.tracker.tracking)
        m_gun.reticle = m_gun.tracker.follow(m_pivot, m_field);
    m_gun.reticle.elevation = std::min(m_gun.reticle.elevation, m_rules.rounds[m_gun.round].maxElevation);
}

} // namespace sightline
