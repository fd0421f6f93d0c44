#include "core/systems/spotting/camouflage.h"

namespace sightline {
namespace {

/// `whole` is all the camouflage that the vehicle has to lose.
double gradualFiringPenalty(const UnitStats& stats, int shots, double whole, const FiringRules& rules)
{
    if (stats.weapon == WeaponKind::Autocannon)
        return rules.autocannonPenalty * shots;
    const double single = stats.shotPenalty;
    if (stats.magazine < rules.smallestMagazine)
        return single;
    const double spent = std::min(1.0, static_cast<double>(shots) / stats.magazine);
    if (spent <= rules.magazineKnee)
        return single * spent / rules.magazineKnee;
    return single + (std::max(single, whole) - single) * (spent - rules.magazineKnee) / (1 - rules.magazineKnee);
}

} // namespace

CamouflageTerms camouflageTermsOf(const Actor& target, double base, const Rules& rules)
{
    const UnitState& state = target.state;
    CamouflageTerms terms;
    terms.base = base;
    terms.equipment = target.loadout().camouflage;
    terms.movement = state.movementPenalty;
    terms.burning = state.burning ? rules.camouflage.burning : 0;
    terms.designation = state.designatedBy != kNoUnit ? rules.camouflage.designation : 0;
    terms.handicap = target.stats.handicap.camouflage;
    if (!state.firedRecently())
        return terms;

    const double whole = terms.base + terms.equipment;
    terms.zeroed = rules.firing.strings == ShotStrings::SecondZeroes && state.shotsInString > 1;
    if (rules.firing.strings == ShotStrings::Gradual)
        terms.firing = gradualFiringPenalty(target.stats, state.shotsInString, whole, rules.firing);
    else
        terms.firing = terms.zeroed ? whole : target.stats.shotPenalty;
    return terms;
}

double ownCamouflage(const CamouflageTerms& terms, const CamouflageRules& rules)
{
    double own = terms.zeroed && rules.penalties == Penalties::Scale ? 0 : terms.base + terms.equipment;
    const auto lose = [&](auto... penalty) {
        own = rules.penalties == Penalties::Subtract ? (own - ... - penalty) : (own * ... * std::max(0.0, 1 - penalty));
    };
    lose(terms.firing, terms.movement, terms.burning, terms.designation, terms.handicap);
    return std::max(own, rules.floor);
}

Range ownCamouflageRange(const Actor& target, const Rules& rules)
{
    const CamouflageTerms least = camouflageTermsOf(target, target.stats.camo.value_or(0), rules);
    if (target.stats.camo) {
        const double own = ownCamouflage(least, rules.camouflage);
        return {own, own};
    }
    CamouflageTerms most = camouflageTermsOf(target, 1, rules);
    if (rules.camouflage.penalties == Penalties::Scale)
        most.firing
            = least.firing; // A magazine's penalty grows with the base, so the greatest product is not at either end.
    return {ownCamouflage(least, rules.camouflage), ownCamouflage(most, rules.camouflage)};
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
