#include "core/world/fire_control/fire_control.h"

#include "core/foundation/math/decay.h"
#include "core/world/fire_control/gunner.h"

namespace sightline {

void FireControl::prepare(const Moment& moment)
{
    Gun fresh;
    fresh.warning = moment.surroundings.rules.laser.warning;
    m_guns.resize(moment.conditions.size(), fresh);
    m_before.resize(moment.conditions.size());
    m_placings.ofUnit.resize(moment.conditions.size());
    for (UnitIndex unit = 0; unit < m_guns.size(); ++unit) {
        const Condition& condition = moment.conditions[unit];
        if (condition.placed && !std::exchange(m_guns[unit].started, true))
            m_guns[unit].actual = m_guns[unit].commanded
                = {condition.pose.turret.value_or(0), condition.pose.gun.value_or(0)};
    }
    for (const Happening& happening : moment.happenings) {
        if (const auto* input = happening.as<GunnerInput>()) {
            m_guns[input->unit].manned = true;
            m_guns[input->unit].resting = false;
        }
        if (const auto* damage = happening.as<Damage>())
            m_guns[damage->unit].suffer(damage->part);
    }
}

void FireControl::workGuns(const Moment& moment, const Battlefield& field, GunNews& news)
{
    const auto needsWork = [&](UnitIndex unit) {
        const Condition& now = moment.conditions[unit];
        const std::optional<Pose>& before = m_before[unit];
        return !m_guns[unit].resting || now.canBeChecked() != m_guns[unit].moving || !before
            || before->position != now.pose.position || before->hull != now.pose.hull;
    };
    thread_local std::vector<Gunner> gunners;
    gunners.clear();
    for (UnitIndex unit = 0; unit < m_guns.size(); ++unit) {
        if (m_guns[unit].manned && needsWork(unit))
            gunners.emplace_back(unit, m_guns, field, news).begin();
    }
    for (const Happening& happening : moment.happenings) {
        if (const auto* input = happening.as<GunnerInput>())
            std::ranges::lower_bound(gunners, input->unit, {}, &Gunner::unit)->act(*input);
    }
    for (const auto part : Gunner::kPartsOfLaying) {
        for (Gunner& gunner : gunners)
            (gunner.*part)();
    }
}

void FireControl::countRecord(const Fire& fire, const Battlefield& field, GunNews& news)
{
    Gun& gun = m_guns[fire.unit];
    if (gun.countShot(&Gun::loneRecord, &Gun::loneTrigger, field))
        return;
    news.fired.push_back(fire.unit);
    if (!fire.velocity || *fire.velocity == Vec3{} || !(fire.origin || field.conditions[fire.unit].placed))
        return;
    Shot& shot = news.shots.emplace_back(Shot{field.tick(), fire.unit, gun.shots});
    shot.flight = {fire.origin.value_or(field.pivotOf(fire.unit)), *fire.velocity};
    shot.bore = normalized(*fire.velocity);
    shot.gravity = fire.gravity.value_or(field.rules().ballistics.gravity);
    shot.meanFor(field.enemyAlong(fire.unit, shot.flight.position, shot.bore), field);
}

GunNews FireControl::advance(const Moment& moment)
{
    prepare(moment);
    // Guns are laid all at once, so each sees the others' turrets as they stood a tick ago, recorded or not.
    thread_local std::vector<std::tuple<UnitIndex, std::optional<double>, std::optional<double>>> recorded;
    recorded.clear();
    for (UnitIndex unit = 0; unit < m_guns.size(); ++unit) {
        Pose& pose = moment.conditions[unit].pose;
        if (!m_guns[unit].manned || !moment.conditions[unit].placed)
            continue;
        recorded.emplace_back(unit, pose.turret, pose.gun);
        if (m_before[unit]) {
            pose.turret = m_before[unit]->turret;
            pose.gun = m_before[unit]->gun;
        }
    }

    const double smoothing = recorded.empty() ? 0 : moment.surroundings.rules.fcs.leadSmoothing;
    const Battlefield field{moment.match, moment.surroundings, moment.profiles, moment.conditions, m_before, m_placings,
        smoothing > 0 ? decayOver(moment.match.clock().seconds(1) / smoothing) : 0};
    GunNews news;
    std::erase_if(m_shells, [&](Shell& shell) {
        const auto landing = shell.fly(field);
        if (landing)
            news.landings.push_back(*landing);
        return landing.has_value();
    });
    if (!recorded.empty() || !moment.happenings.empty())
        workGuns(moment, field, news);
    for (const Happening& happening : moment.happenings) {
        if (const auto* fire = happening.as<Fire>())
            countRecord(*fire, field, news);
    }
    for (const Shot& shot : news.shots) {
        // A trigger that follows its own fire record takes the recorded shell's place.
        std::erase_if(
            m_shells, [&](const Shell& shell) { return shell.shooter == shot.shooter && shell.number == shot.number; });
        if (!shot.refused())
            m_shells.emplace_back(shot, field);
    }

    // As a file would keep them, so that a match plays alike with these angles recorded or without.
    const auto stored = [](double degrees) { return std::round(degrees * 1000) / 1000; };
    for (const auto& [unit, turret, gun] : recorded) {
        moment.conditions[unit].pose.turret = turret ? *turret : stored(m_guns[unit].actual.turret);
        moment.conditions[unit].pose.gun = gun ? *gun : stored(m_guns[unit].actual.elevation);
    }
    for (UnitIndex unit = 0; unit < m_guns.size(); ++unit)
        m_before[unit] = moment.conditions[unit].placed ? std::optional(moment.conditions[unit].pose) : std::nullopt;
    return news;
}

} // namespace sightline
