#include "core/world/fire_control/grenades.h"
#include "core/world/fire_control/gunner.h"

#include "core/foundation/math/random.h"
#include "core/world/fire_control/dispersion.h"

namespace sightline {
namespace {

/// Twelve uniform draws add up to nearly a normal one, with no logarithm to differ between machines.
double nearlyNormal(Random& random)
{
    double sum = -6;
    for (int draw = 0; draw < 12; ++draw)
        sum += random.unit();
    return sum;
}

} // namespace

/// A continuous beam is news only when it comes to lie on a vehicle.
void Gunner::readRange(bool pulse, const Vec3& from, const Vec3& direction)
{
    const RangeReading reading = lase(m_field, m_unit, from, direction);
    if (reading.returned()) {
        m_gun.reading = reading;
        m_gun.handRange = pulse ? std::nullopt : m_gun.handRange;
        m_gun.lostLase.reset();
    } else if (pulse) {
        m_gun.lostLase = m_field.tick();
        m_news.notices.push_back({GunNotice::Kind::NoReturn, m_unit});
    }
    const UnitIndex found = reading.surface.unit();
    const bool fresh = std::exchange(m_gun.lit, found) != found || pulse;
    if (found == kNoUnit)
        return;
    const double source = compassAngle(m_gun.reticle.bearing + 180);
    if (fresh)
        m_news.notices.push_back({GunNotice::Kind::Lased, m_unit, found, source});
    warnOfBeam(found, m_guns[found], source, m_field, m_news);
}

/// The target's while it is tracked. Otherwise that of the point under the reticle, across the line of sight.
Vec3 Gunner::rawVelocity(const Sighted& now) const
{
    if ((m_gun.tracker.tracking || m_justOverridden) && m_gun.tracker.current != kNoUnit)
        return m_field.velocityOf(m_gun.tracker.current);
    if (!m_moving)
        return {};
    const Vec3 moved = m_field.stepOf(m_unit) + (now.direction - m_sightedBefore.direction) * now.range;
    return (moved - now.direction * dot(moved, now.direction)) / m_field.tickSeconds();
}

const std::array<void (Gunner::*)(), 4> Gunner::kPartsOfLaying{
    &Gunner::followIfReady, &Gunner::sight, &Gunner::compute, &Gunner::turn};

void Gunner::followIfReady()
{
    if (isReady())
        followTarget();
}

void Gunner::sight()
{
    if (!isReady())
        return;
    const auto& [direction, right] = m_field.placings.ofUnit[m_unit].axes(m_gun.reticle);
    const Vec3 from = m_pivot + right * m_rules.fcs.sightOffset;
    if (m_gun.mode == FcsMode::Auto)
        readRange(false, from, direction);
    else
        m_gun.lit = kNoUnit;

    const Body& body = m_field.statsOf(m_unit).body;
    const Vec3 mount
        = m_gun.round == Round::Roof ? m_pivot + m_hull.up * (body.dims.height - body.gunHeight()) : m_pivot;
    Sighted now{mount, from, direction, m_gun.range(m_rules), {}, m_gun.mode != FcsMode::Manual};
    if (now.computed) {
        constexpr double kRestSpeed = 1e-9;
        now.velocity = mix(rawVelocity(now), m_sightedBefore.velocity, m_field.leadKept);
        now.velocity = length(now.velocity) < kRestSpeed ? Vec3{} : now.velocity;
    }
    m_needsSolving = std::exchange(m_gun.sighted, now) != now || m_newRound;
    m_gun.moving = true;
}

void Gunner::compute()
{
    if (m_needsSolving)
        m_gun.solution = solve(m_gun.sighted, Ballistics::believed(m_rules, m_gun.round));
}

void Gunner::turn()
{
    if (!isReady())
        return;
    const Sighted& now = m_gun.sighted;

    m_gun.commanded = Laying::toward(m_gun.solution.direction, m_hull);
    m_gun.commanded.elevation = std::min(m_gun.commanded.elevation, m_rules.rounds[m_gun.round].maxElevation);
    if (m_gun.round != Round::Roof) {
        const double most
            = m_field.before[m_unit] ? m_rules.fcs.slewRate / kRadiansPerDegree * m_field.tickSeconds() : 0;
        const double turn = turnBetween(m_turretBefore, m_gun.commanded.turret);
        m_gun.actual = {std::abs(turn) <= most ? m_gun.commanded.turret
                                               : turnBetween(0, m_turretBefore + std::copysign(most, turn)),
            m_gun.commanded.elevation};
    }
    // The coaxial gun takes the barrel back, so that it can fire while the main gun loads.
    const Breech& breech = m_gun.breech;
    if (breech.atLoadingAngle && m_field.tick() > breech.loadingSince && m_field.tick() < breech.loadedAt
        && m_gun.round != Round::Coax)
        m_gun.actual.elevation = m_rules.loading.angle;
    if (m_rules.fcs.elevationRate > 0) {
        const double most = m_rules.fcs.elevationRate / kRadiansPerDegree * m_field.tickSeconds();
        m_gun.actual.elevation = std::clamp(m_gun.actual.elevation, m_elevationBefore - most, m_elevationBefore + most);
    }
    m_gun.resting = m_gun.mode != FcsMode::Auto && m_gun.tracker.marks.empty() && now == m_sightedBefore
        && now.velocity == Vec3{} && m_gun.actual == m_gun.commanded && m_field.tick() >= breech.loadedAt;
}

void Gunner::pullTrigger()
{
    lay();
    Shot& shot = m_news.shots.emplace_back(Shot{m_field.tick(), m_unit});
    shot.refusals = m_gun.gates({m_field.statsOf(m_unit), m_field.unitStates[m_unit]}, m_rules, m_field.tick());
    shot.gun = std::make_shared<Gun>(m_gun);
    shot.bore = m_gun.bore(m_hull);
    shot.flight.position = m_gun.sighted.pivot;
    const Tracker& tracker = m_gun.tracker;
    shot.meanFor(
        tracker.tracking ? tracker.current : m_field.enemyAlong(m_unit, eye(), m_gun.reticle.direction()), m_field);
    if (shot.refused())
        return;

    if (!m_gun.countShot(&Gun::loneTrigger, &Gun::loneRecord, m_field))
        m_news.fired.push_back(m_unit);
    shot.number = m_gun.shots;
    const double sigma = m_rules.ballistics.dispersion / 1000 * (m_gun.sightBroken ? m_rules.fcs.brokenDispersion : 1);
    Random random = dispersionDraws(m_field.match.units[m_unit], m_field.match.info.seed, shot.number);
    const Basis across = basisOf({bearingOf(shot.bore), elevationOf(shot.bore), 0});
    const double right = nearlyNormal(random) * sigma;
    const double up = nearlyNormal(random) * sigma;
    shot.flight.velocity
        = normalized(shot.bore + across.right * right + across.up * up) * m_rules.rounds[m_gun.round].speed;
    m_gun.breech.fire(m_gun.round, m_field.match.units[m_unit].weapon, m_field);
}

} // namespace sightline
