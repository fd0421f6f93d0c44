#include "core/systems/spotting/sums.h"

#include "core/systems/spotting/camouflage_terms.h"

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

void addOwnTerms(std::vector<Term>& terms, const CheckReport& check, const Pairing& pair)
{
    const Rules& rules = pair.surroundings.rules;
    for (std::size_t index = 0; index < kCamouflageTerms.size(); ++index) {
        const CamouflageTerm& term = kCamouflageTerms[index];
        const double value = check.terms[index];
        if (term.source == nullptr || value == 0)
            continue;
        TermSource source = term.source(pair);
        if (const bool scales = term.sign < 0 && rules.camouflage.penalties == Penalties::Scale; source.value.empty())
            source.value = scales ? "×" + fractionText(std::max(0.0, 1 - value)) : signedFraction(term.sign * value);
        terms.push_back({std::string(term.label), source.value, source.words, rules.isAssumed(source.key)});
    }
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

void addCover(std::vector<Term>& terms, const SightLine& line, const Pairing& pair)
{
    const MatchContext& context = pair.context;
    const Rules& rules = *context.rules;
    if (line.clearance() == Clearance::Blocked)
        return;
    for (const Cover& cover : line.foliage) {
        const Foliage& foliage = context.match->map.foliage[cover.crossing.index];
        terms.push_back(
            {foliage.id, cover.counted() ? signedFraction(cover.value) : "0", useWords(cover, foliage, rules.foliage),
                cover.counted() && !foliage.camo && rules.isAssumed(fmt::format("foliage.{}", nameOf(foliage.kind)))});
    }
    const Actor hider = pair.target;
    addEquipment(terms, *hider.stats.record, hider.state.still, rules, &Equipment::portableCover, "portable_cover",
        signedFraction);
    const double uncapped = line.foliageSum + hider.loadout().portableCover;
    if (!atMost(uncapped, rules.foliage.cap))
        terms.push_back({"cover cap", signedFraction(rules.foliage.cap - uncapped),
            "cover stops at " + fractionText(rules.foliage.cap), rules.isAssumed("foliage.cap")});
    const auto seenThrough
        = [&](double strength) { return signedFraction(-strength * std::min(uncapped, rules.foliage.cap)); };
    if (uncapped > 0)
        addEquipment(terms, *pair.observer.stats.record, pair.observer.state.still, rules, &Equipment::thermal,
            "thermal", seenThrough);
}

std::optional<std::string> spelledIfKnown(const std::optional<double>& value, std::string (*spell)(double))
{
    return value ? std::optional(spell(*value)) : std::nullopt;
}

} // namespace

std::vector<Term> camouflageSum(const CheckReport& check, const Pairing& pair)
{
    const MatchContext& context = pair.context;
    const CamouflageRules& rules = context.rules->camouflage;
    const Unit& unit = *pair.target.stats.record;
    std::vector<Term> terms{baseTerm("base", spelledIfKnown(unit.camo, fractionText), unit, "camo")};
    addEquipment(
        terms, unit, pair.target.state.still, *context.rules, &Equipment::camouflage, "camouflage", signedFraction);
    if (const double bonus = context.rules->classes[unit.unitClass].camouflage; bonus != 0)
        terms.push_back({"class", signedFraction(bonus), std::string(nameOf(unit.unitClass))});
    addOwnTerms(terms, check, pair);
    if (check.added != 0)
        terms.push_back({"modifiers", signedFraction(check.added), ""});
    const bool floored
        = terms.size() > 1 && check.ownCamouflage == rules.floor && !isZeroed(pair.target.state, *context.rules);
    terms.push_back({"Own camouflage", spelledIfKnown(check.ownCamouflage, fractionText).value_or(kUnknownFigure),
        floored ? "it goes no lower" : "", false, true});
    addCover(terms, check.deciding().line, pair);
    const bool noRay = check.count(Clearance::Blocked) == check.rays.size();
    terms.push_back({"Environment", fractionText(check.environment),
        noRay ? "no ray is open" : "on the least covered ray", false, true});
    terms.push_back({"Total", spelledIfKnown(check.totalCamouflage, fractionText).value_or(kUnknownFigure),
        check.totalCamouflage == rules.cap ? "it goes no higher" : "", false, true});
    return terms;
}

std::vector<Term> rangeSum(const CheckReport& check, const Pairing& pair)
{
    const MatchContext& context = pair.context;
    const Rules& rules = *context.rules;
    const Actor& observer = pair.observer;
    const Unit& unit = *observer.stats.record;
    std::vector<Term> terms{baseTerm("view range", spelledIfKnown(unit.viewRange, metres), unit, "viewRange")};
    addEquipment(terms, unit, observer.state.still, rules, &Equipment::viewRange, "view_range", signedPercent);
    if (const double bonus = rules.classes[unit.unitClass].viewRange; bonus != 0)
        terms.push_back({"class", signedPercent(bonus), std::string(nameOf(unit.unitClass))});
    if (const double loss = observer.stats.handicap.viewRange; loss != 0)
        terms.push_back({"AI handicap", signedPercent(-loss), std::string(nameOf(*context.match->info.difficulty))});
    if (observer.viewFactor != 1)
        terms.push_back({"modifiers", "×" + fractionText(observer.viewFactor), ""});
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
