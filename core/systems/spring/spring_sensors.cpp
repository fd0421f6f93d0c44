#include "core/systems/spring/spring_sensors.h"

#include "core/systems/spring/spring_rays.h"

namespace sightline {
namespace {

constexpr double kSpringSquare = 1;
constexpr double kWidestSpringCell = 128;

bool castsRays(SpringSensor sensor)
{
    return sensor == SpringSensor::Sight || sensor == SpringSensor::Radar;
}

} // namespace

double springCellHeight(const Lattice::Ground& ground, double side)
{
    const int squares = std::max(1, static_cast<int>(std::round(side / kSpringSquare)));
    const auto weightOf = [&](int corner) { return corner == 0 || corner == squares ? 0.5 : 1; };
    double sum = 0;
    for (int row = 0; row <= squares; ++row) {
        for (int column = 0; column <= squares; ++column)
            sum += weightOf(row) * weightOf(column) * ground(side * column / squares, side * row / squares);
    }
    return sum < 0 ? 0 : sum / squares / squares;
}

SpringSensors::SpringSensors(const MatchContext& context, const TickState& now, const Surroundings& surroundings,
    const Lattice& lattice, UnitReader reader)
    : m_context(context)
    , m_now(now)
    , m_world(surroundings.world)
    , m_rules(surroundings.rules.own<SpringRules>())
    , m_lattice(lattice)
    , m_reader(std::move(reader))
{
}

double SpringSensors::sideOf(SpringSensor sensor)
{
    double side = sensor == SpringSensor::Air ? m_reader.value(kNoUnit, SpringVariable::AirCell) : 0;
    if (side <= 0)
        side = m_reader.value(
            kNoUnit, sensor <= SpringSensor::Air ? SpringVariable::SightCell : SpringVariable::RadarCell);
    return std::clamp(side, kSpringSquare, kWidestSpringCell);
}

std::optional<double> SpringSensors::rangeOf(SpringSensor sensor, UnitIndex unit, const Actor& actor)
{
    if (sensor >= SpringSensor::Jammer)
        return m_reader.earlierValue(
            unit, sensor == SpringSensor::Jammer ? SpringVariable::JamRange : SpringVariable::SonarJamRange);
    const Actor then = m_reader.earlier(unit, actor);
    if (sensor >= SpringSensor::Radar)
        return (sensor == SpringSensor::Radar ? then.stats.radarRange : then.stats.sonarRange).value_or(0);
    if (sensor == SpringSensor::Air) {
        if (const double own = m_reader.earlierValue(unit, SpringVariable::AirRange); own >= 0)
            return then.viewRangeFrom(own);
    }
    if (!then.stats.viewRange)
        return std::nullopt;
    return then.viewRangeFrom(*then.stats.viewRange) * (sensor == SpringSensor::Air ? m_rules.airFactor : 1);
}

bool SpringSensors::isOn(UnitIndex unit) const
{
    return m_now.unitStates[unit].looksWithin(m_context.clock().ticks(m_rules.deadLight), m_now.tick);
}

bool SpringSensors::isNew(UnitIndex unit) const
{
    const std::vector<PoseSample>& samples = m_context.match->tracks[unit].samples;
    return (!samples.empty() && samples.front().tick == m_now.tick) || std::ranges::count(m_now.spawned, unit) > 0;
}

double SpringSensors::reachOf(UnitIndex unit)
{
    const Actor actor = m_now.actor(m_context, unit);
    double reach = 0;
    for (const SpringSensor sensor : {SpringSensor::Sight, SpringSensor::Air, SpringSensor::Radar, SpringSensor::Sonar})
        reach = std::max(reach, rangeOf(sensor, unit, actor).value_or(kInfinity) + 2 * sideOf(sensor));
    reach += length(m_reader.stepOf(unit, m_now.tick).value_or(Vec3{}))
        + std::abs(m_reader.earlierValue(unit, SpringVariable::MiddleHeight));
    return m_reader.unknown().empty() && actor.state.canCheck() ? reach : kInfinity;
}

Vec3 SpringSensors::leadOf(UnitIndex unit) const
{
    const auto velocity = m_context.match->tracks[unit].velocityAt(m_now.tick);
    const Vec3 step
        = velocity ? *velocity * m_context.clock().seconds(1) : m_reader.stepOf(unit, m_now.tick).value_or(Vec3{});
    return step * m_rules.lookAhead;
}

Vec3 SpringSensors::trueEyeOf(SpringSensor sensor, UnitIndex unit, const Pose& pose)
{
    const double middle = m_reader.earlierValue(unit, SpringVariable::MiddleHeight);
    const double height = !castsRays(sensor)
        ? middle
        : m_reader.earlierValue(
              unit, sensor == SpringSensor::Radar ? SpringVariable::RadarHeight : SpringVariable::EyeHeight);
    // The middle of the model tilts with the hull, and the sensor stands straight above it.
    const Vec3 toMiddle = middle == 0 ? Vec3{} : basisOf(pose.hull).up * middle;
    return pose.position + toMiddle + Vec3{0, 0, height - middle};
}

Lighting::Sample SpringSensors::eyeAt(const Vec3& trueEye, double side) const
{
    const Cell cell = m_lattice.cellAt(trueEye, side);
    const double band = m_rules.eyeBand * side;
    const double height = std::max(0.0, trueEye.z);
    return {cell,
        m_lattice.placeOf(cell, side, 0.5, band > 0 ? (std::floor(height / band + kTolerance) + 0.5) * band : height)};
}

/// The engine casts a light anew when its eye moves to another cell or band, and otherwise only some time after the
/// ground has changed.
Tick SpringSensors::groundTickOf(SpringSensor sensor, UnitIndex unit, const Lighting& lighting)
{
    const Tick last = m_now.tick - 1;
    const Tick first = last - m_context.clock().ticks(m_rules.groundDelay) + 1;
    const std::vector<Tick> changes
        = m_lattice.changesNear(lighting.eye.place, lighting.range.value_or(0), first, last);
    Tick cast = last;
    for (; !changes.empty() && cast >= changes.front(); --cast) {
        const auto pose = m_context.match->tracks[unit].poseAt(cast - 1);
        if (!pose || eyeAt(trueEyeOf(sensor, unit, *pose), lighting.side).place != lighting.eye.place)
            break;
    }
    return std::max(0, cast);
}

Lighting SpringSensors::lightingOf(SpringSensor sensor, UnitIndex unit, const Actor& actor, const Vec3& place)
{
    Lighting lighting{.side = sideOf(sensor), .range = rangeOf(sensor, unit, actor)};
    const double side = lighting.side;
    const int radius = static_cast<int>(
        std::clamp<double>(lighting.range.value_or(kInfinity) / side + kTolerance, 0, kLongestSpringRadius));
    if (radius == 0 && sensor != SpringSensor::Sight && sensor != SpringSensor::Air)
        return lighting;

    // What flips have moved, they have moved on the tick before as well.
    const Track& track = m_context.match->tracks[unit];
    const bool dead = actor.state.presence == Presence::Destroyed;
    const Tick shone = std::min(m_now.tick, dead ? actor.state.destroyedAt : kNever) - 1;
    const auto step = m_reader.stepOf(unit, m_now.tick);
    Pose pose = track.poseAt(shone).value_or(actor.state.pose);
    pose.position = dead ? pose.position : actor.position() - step.value_or(Vec3{});
    lighting.eye = eyeAt(trueEyeOf(sensor, unit, pose), side);
    const Cell cell = m_lattice.cellAt(place, side);
    lighting.end = {cell, m_lattice.placeOf(cell, side, 0.5, place.z)};
    lighting.inRange
        = isInSpringDisc({cell.column - lighting.eye.cell.column, cell.row - lighting.eye.cell.row}, radius);
    if (!lighting.inRange || isNew(unit))
        return lighting;
    lighting.outcome = lighting.range ? Outcome::Passed : Outcome::Unknown;
    if (!castsRays(sensor))
        return lighting;

    const Tick tick = groundTickOf(sensor, unit, lighting);
    Lattice::Heights heights(m_lattice, side, tick);
    lighting.end.place.z = std::isnan(heights.of(cell)) ? place.z : heights.of(cell) + m_rules.hover;
    const Vec3 under = lighting.eye.place + Vec3{kSpringSquare / 4, -kSpringSquare / 4, 0};
    const double ground = Lattice::Heights(m_lattice, kSpringSquare, tick).of(m_lattice.cellAt(under, kSpringSquare));
    if (lighting.eye.place.z <= ground) {
        lighting.outcome = Outcome::Failed;
        lighting.blocker = {lighting.eye.cell, flat(lighting.eye.place) + Vec3{0, 0, ground}};
    } else {
        castSpringRays(lighting, radius, m_rules.hover, m_lattice, heights);
    }
    lighting.heedDoubts(m_world);
    return lighting;
}

Outcome SpringSensors::contactBy(
    SpringSensor sensor, UnitIndex unit, const Actor& actor, const Pairing& pair, SpringLook& look)
{
    const Vec3& place = pair.target.position();
    const Outcome outcome = lightingOf(sensor, unit, actor, place).outcome;
    if (outcome == Outcome::Failed
        || m_reader.value(
               pair.targetIndex, sensor == SpringSensor::Radar ? SpringVariable::Stealth : SpringVariable::SonarStealth)
            != 0)
        return Outcome::Failed;
    const SpringSensor jamming = look.submerged ? SpringSensor::SonarJammer : SpringSensor::Jammer;
    for (const UnitIndex mate : m_now.teams->members[m_now.teams->ofUnit[pair.targetIndex]]) {
        const Actor jammer = mate == pair.targetIndex ? pair.target : m_now.actor(m_context, mate);
        if ((isOn(mate) || mate == pair.targetIndex)
            && lightingOf(jamming, mate, jammer, place).outcome == Outcome::Passed) {
            look.jammer = mate;
            return Outcome::Failed;
        }
    }
    return outcome;
}

void SpringSensors::requireSonar(const Pairing& pair, SpringLook& look)
{
    const auto hears = [&](UnitIndex member) {
        const Actor actor = member == pair.observerIndex ? pair.observer : m_now.actor(m_context, member);
        return isOn(member) && contactBy(SpringSensor::Sonar, member, actor, pair, look) == Outcome::Passed;
    };
    look.lacksSonar = std::ranges::none_of(m_now.teams->members[m_now.teams->ofUnit[pair.observerIndex]], hears);
}

SpringLook SpringSensors::lookAt(const Pairing& pair)
{
    const UnitIndex observer = pair.observerIndex;
    const Vec3& place = pair.target.position();
    SpringLook look;
    if (m_reader.value(pair.targetIndex, SpringVariable::Airborne) != 0)
        look.sensor = SpringSensor::Air;
    look.takeVerdictFrom(lightingOf(look.sensor, observer, pair.observer, place));
    if (const Vec3 ahead = look.visibility != Visibility::Spotted ? place + leadOf(pair.targetIndex) : place;
        m_lattice.cellAt(ahead, look.lighting.side) != look.lighting.end.cell) {
        const Lighting further = lightingOf(look.sensor, observer, pair.observer, ahead);
        look.ahead = rankOf(further.outcome) > rankOf(look.lighting.outcome);
        if (look.ahead)
            look.takeVerdictFrom(further);
    }

    const auto water
        = m_context.world->hasWater() ? m_context.world->waterAt(place.x, place.y, m_now.tick) : std::nullopt;
    if (water && below(place.z, *water)) {
        const double middle = m_reader.value(pair.targetIndex, SpringVariable::MiddleHeight);
        const double lostByTilt = middle * (1 - basisOf(pair.target.state.pose.hull).up.z);
        look.submerged = below(place.z + pair.target.stats.body.dims.height - lostByTilt, *water);
    }
    look.unlit = look.lighting.inRange && isNew(observer);
    if (look.visibility != Visibility::Hidden) {
        look.cloaked = m_reader.value(pair.targetIndex, SpringVariable::Cloaked) != 0;
        if (!look.cloaked && look.submerged && m_rules.needsSonar && look.sensor == SpringSensor::Sight)
            requireSonar(pair, look);
    }
    if (look.cloaked || look.lacksSonar || look.unlit) {
        look.visibility = Visibility::Hidden;
        look.reason = Reason::Undetected;
    }
    for (const SpringSensor sensor : {SpringSensor::Sonar, SpringSensor::Radar}) {
        const bool open = sensor == SpringSensor::Sonar ? water && atMost(place.z, *water) : !look.submerged;
        if (!open || look.visibility != Visibility::Hidden)
            continue;
        const Outcome outcome = contactBy(sensor, observer, pair.observer, pair, look);
        if (outcome != Outcome::Failed) {
            look.visibility = outcome == Outcome::Passed ? Visibility::Contact : Visibility::Unknown;
            look.contact = sensor;
        }
    }
    look.unknown = m_reader.unknown();
    if (!look.unknown.empty()) {
        look.visibility = Visibility::Unknown;
        look.reason = Reason::Unknown;
    }
    return look;
}

} // namespace sightline
