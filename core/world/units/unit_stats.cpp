#include "core/world/units/unit_stats.h"

namespace sightline {
namespace {

Loadout loadoutOf(const std::vector<Equipment>& equipment, bool still)
{
    Loadout sum;
    for (const Equipment& item : equipment) {
        if (item.applies(still))
            sum = {sum.camouflage + item.camouflage, sum.viewRange + item.viewRange,
                sum.portableCover + item.portableCover, std::min(1.0, sum.thermal + item.thermal),
                sum.meterFactor * item.meterFactor};
    }
    return sum;
}

} // namespace

Mind mindOf(const Unit& unit)
{
    return equalsIgnoringCase(unit.mind, "guard")        ? Mind::Guard
        : equalsIgnoringCase(unit.mind, "countersniper") ? Mind::Countersniper
                                                         : Mind::None;
}

UnitStats::UnitStats(const Unit& unit, const MatchInfo& info, const Rules& rules)
    : body(unit, rules)
    , viewRange(unit.viewRange)
    , camo(unit.camo)
    , weapon(unit.weapon.kind)
    , magazine(unit.weapon.magazine)
    , mind(mindOf(unit))
    , alertness(unit.alertness)
    , radarRange(unit.radarRange)
    , sonarRange(unit.sonarRange)
    , flies(unit.unitClass == UnitClass::Aircraft)
    , ai(unit.ai)
    , record(std::make_shared<Unit>(unit))
{
    const ClassRules& byClass = rules.classes[unit.unitClass];
    std::vector<Equipment> equipment = rules.equipmentOf(unit);
    equipment.push_back({When::Always, byClass.camouflage, byClass.viewRange});
    whenStill = loadoutOf(equipment, true);
    whenMoving = loadoutOf(equipment, false);
    instantIndicator = std::ranges::any_of(equipment, &Equipment::instantIndicator);

    shotPenalty
        = unit.weapon.penalty.value_or(weapon == WeaponKind::Atgm ? byClass.atgmPenalty : byClass.firingPenalty);
    const auto penaltyLeaving = [&](double left) {
        const double lost = std::max(0.0, *camo - left);
        return rules.camouflage.penalties == Penalties::Scale && lost > 0 ? lost / *camo : lost;
    };
    if (camo && unit.camoFiring)
        shotPenalty = penaltyLeaving(*unit.camoFiring);
    if (camo && unit.camoMoving)
        movingPenalty = penaltyLeaving(*unit.camoMoving);
    freeSpeed = byClass.freeSpeed;
    if (ai && info.mode == Mode::Pve && info.difficulty)
        handicap = rules.pve.handicap[*info.difficulty];
}

double nextMovementPenalty(
    double penalty, double speed, const UnitStats& stats, const MovementRules& rules, const Clock& clock)
{
    const double aim = below(speed, stats.freeSpeed) ? 0 : rules.penalty * std::min(1.0, speed / rules.fullSpeed);
    const double step = rules.penalty / std::max(1, clock.ticks(rules.ramp));
    if (atMost(std::abs(aim - penalty), step))
        return aim;
    return aim > penalty ? penalty + step : penalty - step;
}

} // namespace sightline
