#include "core/world/fire_control/fire_control.h"

#include "core/foundation/math/decay.h"
#include "core/world/fire_control/gunner.h"

namespace sightline {

void FireControl::prepare(const Inputs& now)
{
    const auto fresh = [&] {
        Gun gun;
        gun.warning = now.surroundings.rules.laser.warning;
        return gun;
    };
    if (m_guns.size() < now.unitStates.size())
        m_guns.resize(now.unitStates.size(), fresh());
    m_before.resize(now.unitStates.size());
    m_placings.ofUnit.resize(now.unitStates.size());
    for (const UnitIndex unit : now.spawned) {
        const Gun old = std::exchange(m_guns[unit], fresh());
        m_guns[unit].manned = old.manned;
        m_guns[unit].shots = old.shots;
        m_before[unit].reset();
    }
    for (const UnitIndex unit : now.moved) {
        const UnitState& state = now.unitStates[unit];
        if (state.placed && !std::exchange(m_guns[unit].started, true))
            m_guns[unit].actual = m_guns[unit].commanded = {state.pose.turret.value_or(0), state.pose.gun.value_or(0)};
    }
    for (const InputEvent& inputEvent : now.events) {
        if (const auto* input = inputEvent.as<GunnerInput>()) {
            if (!std::exchange(m_guns[input->unit].manned, true))
                m_manned.insert(std::ranges::lower_bound(m_manned, input->unit), input->unit);
            m_guns[input->unit].resting = false;
        }
        if (const auto* damage = inputEvent.as<Damage>())
            m_guns[damage->unit].suffer(damage->part);
    }
}

void FireControl::workGuns(std::span<const InputEvent> inputEvents, const Battlefield& field, GunTick& news)
{
    const auto needsWork = [&](UnitIndex unit) {
        const UnitState& now = field.unitStates[unit];
        const std::optional<Pose>& before = m_before[unit];
        return !m_guns[unit].resting || now.canBeChecked() != m_guns[unit].moving || !before
            || before->position != now.pose.position || before->hull != now.pose.hull;
    };
    thread_local std::vector<Gunner> gunners;
    gunners.clear();
    for (const UnitIndex unit : m_manned) {
        if (needsWork(unit))
            gunners.emplace_back(unit, m_guns, field, news).begin();
    }
    m_atRest = m_atRest && gunners.empty();
    for (const InputEvent& inputEvent : inputEvents) {
        if (const auto* input = inputEvent.as<GunnerInput>())
            std::ranges::lower_bound(gunners, input->unit, {}, &Gunner::unit)->act(*input);
    }
    for (const auto part : Gunner::kPartsOfLaying) {
        for (Gunner& gunner : gunners)
            (gunner.*part)();
    }
}

void FireControl::countRecord(const Fire& fire, const Battlefield& field, GunTick& news)
{
    Gun& gun = m_guns[fire.unit];
    if (gun.countShot(&Gun::loneRecord, &Gun::loneTrigger, field))
        return;
    news.fired.push_back(fire.unit);
    if (!fire.velocity || *fire.velocity == Vec3{} || !(fire.origin || field.unitStates[fire.unit].placed))
        return;
    Shot& shot = news.shots.emplace_back(Shot{field.tick(), fire.unit, gun.shots});
    shot.flight = {fire.origin.value_or(field.pivotOf(fire.unit)), *fire.velocity};
    shot.bore = normalized(*fire.velocity);
    shot.gravity = fire.gravity.value_or(field.rules().ballistics.gravity);
    shot.meanFor(field.enemyAlong(fire.unit, shot.flight.position, shot.bore), field);
}

GunTick FireControl::advance(const Inputs& now)
{
    const MatchContext& context = now.context;
    const std::span<const InputEvent> inputEvents = now.events;
    prepare(now);

    // Guns are laid all at once, so each sees the others' turrets as they stood a tick ago, recorded or not.
    thread_local std::vector<UnitIndex> manned;
    thread_local std::vector<UnitState> asSeen;
    manned.clear();
    for (const UnitIndex unit : m_manned) {
        if (!now.unitStates[unit].placed)
            continue;
        if (manned.empty())
            asSeen.assign(now.unitStates.begin(), now.unitStates.end());
        manned.push_back(unit);
        if (m_before[unit]) {
            asSeen[unit].pose.turret = m_before[unit]->turret;
            asSeen[unit].pose.gun = m_before[unit]->gun;
        }
    }

    const double smoothing = manned.empty() ? 0 : context.rules->fcs.leadSmoothing;
    const Battlefield field{*context.match, now.surroundings, context, now.teams,
        manned.empty() ? now.unitStates : std::span<const UnitState>(asSeen), m_before, m_placings,
        smoothing > 0 ? decayOver(context.clock().seconds(1) / smoothing) : 0};
    GunTick news;
    m_atRest = m_shells.empty() && inputEvents.empty();
    std::erase_if(m_shells, [&](Shell& shell) {
        const auto landing = shell.fly(field);
        if (landing)
            news.landings.push_back(*landing);
        return landing.has_value();
    });
    if (!manned.empty() || !inputEvents.empty())
        workGuns(inputEvents, field, news);
    for (const InputEvent& inputEvent : inputEvents) {
        if (const auto* fire = inputEvent.as<Fire>())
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
    for (const UnitIndex unit : now.moved) {
        if (now.unitStates[unit].placed)
            m_before[unit] = now.unitStates[unit].pose;
        else
            m_before[unit].reset();
    }
    news.turrets.reserve(manned.size());
    for (const UnitIndex unit : manned) {
        Pose& pose = *m_before[unit];
        if (pose.turret && pose.gun)
            continue;
        pose.turret = pose.turret.value_or(stored(m_guns[unit].actual.turret));
        pose.gun = pose.gun.value_or(stored(m_guns[unit].actual.elevation));
        news.turrets.push_back({unit, *pose.turret, *pose.gun});
    }
    return news;
}

} // namespace sightline
