#include "core/systems/spotting/sums.h"

#include "core/world/words/phrases.h"

namespace sightline {
namespace {

constexpr const char* kUnknownFigure = "unknown";

std::string signedFraction(double value)
{
    return (value < 0 ? "−" : "+") + fractionText(std::abs(value));
}

std::string signedPercent(double share)
{
    return fmt::format("{}{:.4g} %", share < 0 ? "−" : "+", std::abs(share) * 100);
}

Term baseTerm(std::string name, const std::optional<std::string>& value, const Unit& unit, std::string_view figure)
{
    if (!value)
        return {std::move(name), kUnknownFigure, "not in the recording"};
    if (unit.assumes(figure))
        return {std::move(name), *value, fmt::format("typical for {}", nameOf(unit.unitClass)), true};
    return {std::move(name), *value, fmt::format("stated for {}", unit.label())};
}

/// A line for each item that the unit carries and that has this effect now.
void addEquipment(std::vector<Term>& terms, const Unit& unit, bool still, const Rules& rules,
    double Equipment::* effect, std::string_view key, const auto& spell)
{
    for (const auto& [name, item] : rules.equipment) {
        if (unit.carries(name) && item.applies(still) && item.*effect != 0) {
            terms.push_back({name, spell(item.*effect),
                item.when == When::Always ? "equipment" : fmt::format("equipment, while {}", nameOf(item.when)),
                rules.isAssumed(fmt::format("equipment.{}.{}", name, key))});
        }
    }
}

std::string firingKey(const Unit& unit, const Rules& rules)
{
    if (unit.weapon.kind == WeaponKind::Autocannon && rules.firing.strings == ShotStrings::Gradual)
        return "firing.autocannon_penalty";
    if (unit.weapon.penalty)
        return {};
    return fmt::format(
        "class.{}.{}_penalty", nameOf(unit.unitClass), unit.weapon.kind == WeaponKind::Atgm ? "atgm" : "firing");
}

void addPenalties(std::vector<Term>& terms, const Explanation& explanation, const MatchContext& context)
{
    const Rules& rules = *context.rules;
    const Unit& unit = context.match->units[explanation.question.target];
    const UnitState& state = explanation.snapshot.unitStates[explanation.question.target];
    const CamouflageTerms& values = explanation.check->terms;
    const auto ago = [&](Tick tick) {
        return tick == explanation.question.tick
            ? "on this tick"
            : secondsText(context.clock().seconds(explanation.question.tick - tick)) + " ago";
    };
    const auto add = [&](const char* name, double penalty, std::string source, const std::string& key) {
        const bool scales = rules.camouflage.penalties == Penalties::Scale;
        if (penalty != 0)
            terms.push_back({name, scales ? "×" + fractionText(std::max(0.0, 1 - penalty)) : signedFraction(-penalty),
                std::move(source), rules.isAssumed(key)});
    };
    add("movement", values.movement, state.still ? "has just stopped" : fmt::format("{:.1f} m/s", state.speed),
        "movement.penalty");
    const std::string shots = state.shotsInString > 1
        ? fmt::format("{} shots, the last {}", state.shotsInString, ago(state.lastShot))
        : "fired " + ago(state.lastShot);
    if (values.zeroed)
        terms.push_back({"firing", "all", shots, rules.isAssumed("firing.strings")});
    else
        add("firing", values.firing, shots, firingKey(unit, rules));
    add("burning", values.burning, "on fire", "camouflage.burning");
    if (state.designatedBy != kNoUnit)
        add("designation", values.designation,
            fmt::format("by {}, {}", context.label(state.designatedBy), ago(state.lastDesignation)),
            "camouflage.designation");
    if (const auto difficulty = context.match->info.difficulty)
        add("AI handicap", values.handicap, std::string(nameOf(*difficulty)),
            fmt::format("pve.{}.camouflage", nameOf(*difficulty)));
}

std::string useWords(const Cover& cover, const Foliage& foliage, const FoliageRules& rules)
{
    const std::string_view kind = nameOf(foliage.kind);
    switch (cover.use) {
    case CoverUse::Full: return std::string(kind);
    case CoverUse::Weakened: return fmt::format("{}, thinned by the shot", kind);
    case CoverUse::NearObserver: return fmt::format("within {} of the observer", metres(rules.nearRadius));
    case CoverUse::Outshone: return "after a shot only the strongest counts";
    case CoverUse::PastLimit: break;
    }
    return fmt::format("past the limit of {}", rules.maxObjects);
}

void addCover(std::vector<Term>& terms, const Explanation& explanation, const MatchContext& context)
{
    const Rules& rules = *context.rules;
    const auto [tick, observer, target] = explanation.question;
    const SightLine& line = explanation.check->deciding().line;
    if (line.clearance() == Clearance::Blocked)
        return;
    for (const Cover& cover : line.foliage) {
        const Foliage& foliage = context.match->map.foliage[cover.crossing.index];
        terms.push_back(
            {foliage.id, cover.counted() ? signedFraction(cover.value) : "0", useWords(cover, foliage, rules.foliage),
                cover.counted() && !foliage.camo && rules.isAssumed(fmt::format("foliage.{}", nameOf(foliage.kind)))});
    }
    const Actor hider = explanation.snapshot.actor(context, target);
    addEquipment(terms, context.match->units[target], hider.state.still, rules, &Equipment::portableCover,
        "portable_cover", signedFraction);
    const double uncapped = line.foliageSum + hider.loadout().portableCover;
    if (!atMost(uncapped, rules.foliage.cap))
        terms.push_back({"cover cap", signedFraction(rules.foliage.cap - uncapped),
            "cover stops at " + fractionText(rules.foliage.cap), rules.isAssumed("foliage.cap")});
    const auto seenThrough
        = [&](double strength) { return signedFraction(-strength * std::min(uncapped, rules.foliage.cap)); };
    if (uncapped > 0)
        addEquipment(terms, context.match->units[observer], explanation.snapshot.unitStates[observer].still, rules,
            &Equipment::thermal, "thermal", seenThrough);
}

std::optional<std::string> spelledIfKnown(const std::optional<double>& value, std::string (*spell)(double))
{
    return value ? std::optional(spell(*value)) : std::nullopt;
}

} // namespace

std::vector<Term> camouflageSum(const Explanation& explanation, const MatchContext& context)
{
    const CheckReport& check = *explanation.check;
    const CamouflageRules& rules = context.rules->camouflage;
    const Unit& unit = context.match->units[explanation.question.target];
    std::vector<Term> terms{baseTerm("base", spelledIfKnown(unit.camo, fractionText), unit, "camo")};
    addEquipment(terms, unit, explanation.snapshot.unitStates[explanation.question.target].still, *context.rules,
        &Equipment::camouflage, "camouflage", signedFraction);
    if (const double bonus = context.rules->classes[unit.unitClass].camouflage; bonus != 0)
        terms.push_back({"class", signedFraction(bonus), std::string(nameOf(unit.unitClass))});
    addPenalties(terms, explanation, context);
    const bool floored = terms.size() > 1 && check.ownCamouflage == rules.floor && !check.terms.zeroed;
    terms.push_back({"Own camouflage", spelledIfKnown(check.ownCamouflage, fractionText).value_or(kUnknownFigure),
        floored ? "it goes no lower" : "", false, true});
    addCover(terms, explanation, context);
    const bool noRay = check.count(Clearance::Blocked) == check.rays.size();
    terms.push_back({"Environment", fractionText(check.environment),
        noRay ? "no ray is open" : "on the least covered ray", false, true});
    terms.push_back({"Total", spelledIfKnown(check.totalCamouflage, fractionText).value_or(kUnknownFigure),
        check.totalCamouflage == rules.cap ? "it goes no higher" : "", false, true});
    return terms;
}

std::vector<Term> rangeSum(const Explanation& explanation, const MatchContext& context)
{
    const CheckReport& check = *explanation.check;
    const Rules& rules = *context.rules;
    const Unit& unit = context.match->units[explanation.question.observer];
    const Actor observer = explanation.snapshot.actor(context, explanation.question.observer);
    std::vector<Term> terms{baseTerm("view range", spelledIfKnown(unit.viewRange, metres), unit, "viewRange")};
    addEquipment(terms, unit, observer.state.still, rules, &Equipment::viewRange, "view_range", signedPercent);
    if (const double bonus = rules.classes[unit.unitClass].viewRange; bonus != 0)
        terms.push_back({"class", signedPercent(bonus), std::string(nameOf(unit.unitClass))});
    if (const double loss = observer.stats.handicap.viewRange; loss != 0)
        terms.push_back({"AI handicap", signedPercent(-loss), std::string(nameOf(*context.match->info.difficulty))});
    if (check.deciding().inCone && check.deciding().line.clearance() != Clearance::Blocked)
        terms.push_back({"gun-sight cone", "×" + fractionText(rules.spotting.coneFactor),
            fmt::format("within {}° of the gun", rules.spotting.coneAngle), rules.isAssumed("spotting.cone_factor")});
    if (terms.size() > 1 && check.viewRange)
        terms.push_back({"View range", metres(*check.viewRange), "", false, true});
    if (!check.viewRange && check.neededViewRange)
        terms.push_back({"needed", (check.ownCamouflage ? "" : "≥ ") + metres(*check.neededViewRange),
            "the view range that would pass"});

    const bool capped = check.spottingDistance
        && rules.spotting.distance(*check.viewRange, *check.totalCamouflage) > rules.spotting.maxDistance;
    std::string source = capped || !check.spottingDistance ? "capped at " + metres(rules.spotting.maxDistance)
                                                           : rules.spotting.distance.text();
    if (context.match->info.mode == Mode::Pve)
        source += fmt::format(", ×{} in PvE", fractionText(rules.pve.distanceFactor));
    const std::string limit
        = check.spottingDistance ? fmt::format("{:.1f} m", *check.spottingDistance) : "≤ " + metres(check.reach.most);
    terms.push_back({"Spotting distance", limit, source, false, true});
    terms.push_back({"Distance", fmt::format("{:.1f} m", check.distance), "", false, true});
    return terms;
}

} // namespace sightline
