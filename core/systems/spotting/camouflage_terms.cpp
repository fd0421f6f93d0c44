#include "core/systems/spotting/camouflage_terms.h"

namespace sightline {

double firingPenalty(const TermInputs& of)
{
    const FiringRules& rules = of.rules.firing;
    const int shots = of.conduct.shotsInString;
    const double single = of.stats.shotPenalty;
    if (rules.strings != ShotStrings::Gradual)
        return isZeroed(of.conduct, of.rules) ? of.bonuses : single;
    if (of.stats.weapon == WeaponKind::Autocannon)
        return rules.autocannonPenalty * shots;
    if (of.stats.magazine < rules.smallestMagazine)
        return single;
    const double spent = std::min(1.0, static_cast<double>(shots) / of.stats.magazine);
    if (spent <= rules.magazineKnee)
        return single * spent / rules.magazineKnee;
    return single + (std::max(single, of.bonuses) - single) * (spent - rules.magazineKnee) / (1 - rules.magazineKnee);
}

std::string agoWords(Tick then, const Pairing& pair)
{
    return then == pair.now.tick ? "on this tick"
                                 : secondsText(pair.context.clock().seconds(pair.now.tick - then)) + " ago";
}

TermSource firingSource(const Pairing& pair)
{
    const UnitState& state = pair.target.state;
    const Rules& rules = pair.surroundings.rules;
    const Unit& unit = *pair.target.stats.record;
    const std::string ago = agoWords(state.lastShot, pair);
    const std::string words
        = state.shotsInString > 1 ? fmt::format("{} shots, the last {}", state.shotsInString, ago) : "fired " + ago;
    if (isZeroed(state, rules))
        return {words, "firing.strings", "all"};
    if (unit.weapon.kind == WeaponKind::Autocannon && rules.firing.strings == ShotStrings::Gradual)
        return {words, "firing.autocannon_penalty"};
    if (unit.weapon.penalty || (unit.camo && unit.camoFiring))
        return {words, ""};
    return {words,
        fmt::format(
            "class.{}.{}_penalty", nameOf(unit.unitClass), unit.weapon.kind == WeaponKind::Atgm ? "atgm" : "firing")};
}

} // namespace sightline
