#include "core/systems/spotting/explain_check.h"

#include "core/systems/spotting/camouflage_terms.h"
#include "core/systems/spotting/changes.h"
#include "core/systems/spotting/summary.h"
#include "core/systems/spotting/sums.h"

namespace sightline {
namespace {

std::vector<Figure> figuresOf(const CheckReport& check, std::optional<double> base)
{
    constexpr double kFraction = 0.002;
    constexpr double kMetres = 0.6;
    std::vector<Figure> figures;
    for (const CamouflageTerm& term : kCamouflageTerms)
        figures.push_back({term.name, figures.empty() ? base : check.terms[figures.size()], kFraction,
            term.sign > 0 ? Plot::Hides : Plot::Betrays});
    figures.insert(figures.end(),
        {{"own", check.ownCamouflage, kFraction}, {"environment", check.environment, kFraction, Plot::Hides},
            {"total", check.totalCamouflage, kFraction, Plot::Sum}, {"viewRange", check.viewRange, kMetres},
            {"spottingDistance", check.spottingDistance, kMetres, Plot::Limit}, {"distance", check.distance, kMetres}});
    return figures;
}

/// The solids that block a check's rays and the foliage that covers them, the deciding ray's first.
std::vector<std::string> objectsOn(const CheckReport& check, const Map& map)
{
    std::vector<std::string> ids;
    for (std::size_t offset = 0; offset < check.rays.size(); ++offset)
        addObjectsOn(check.rays[(check.decidingRay + offset) % check.rays.size()].line, map, ids);
    return ids;
}

RayTable rayTableOf(const CheckReport& check, const Pairing& pair)
{
    RayTable table = RayTable::of(pair, {});
    for (const CheckedRay& ray : check.rays)
        table.list.push_back({ray.spotter, ray.point, ray.line, ray.bonus});
    table.deciding = check.decidingRay;
    return table;
}

void listMissingFigures(const CheckReport& check, const Pairing& pair, Explanation& explanation)
{
    if (!pair.observer.stats.viewRange)
        explanation.missing.push_back("the view range of " + pair.context.label(pair.observerIndex));
    if (!check.ownCamouflage)
        explanation.missing.push_back("the camouflage of " + pair.context.label(pair.targetIndex));
    explanation.noteMissing(check.deciding().line, pair.surroundings.map);
}

void noteCaveats(const CheckReport& check, const Pairing& pair, std::vector<std::string>& notes)
{
    const SpottingRules& rules = pair.surroundings.rules.spotting;
    const std::vector<BodyPoint>& spotters = pair.observer.stats.body.spotters;
    if (rules.spotters == SpotterUse::Alternate && spotters.size() > 1) {
        Check next = checkOf(pair);
        ++next.turn;
        const CheckReport other = examine(next);
        notes.push_back(fmt::format("Spotter points take turns. From the next one, the {}, {} of {} would be open.",
            spotters[other.rays.front().spotter].name, other.count(Clearance::Open),
            counted(other.rays.size(), "ray")));
    }
    if (check.viewRange && !check.deciding().inCone && !atMost(*check.viewRange, rules.highestViewRange))
        notes.push_back(fmt::format("A view range of {} is over the {} that the game reaches.",
            metres(*check.viewRange), metres(rules.highestViewRange)));
    if (pair.target.stats.body.checkPoints[check.deciding().point].mount != Mount::Hull && pair.lacksTargetsTurret())
        notes.push_back(fmt::format("The turret angle of {} is not recorded. The rays show it straight ahead.",
            pair.context.label(pair.targetIndex)));
}

void markReach(const CheckReport& check, const Pairing& pair, Explanation& explanation)
{
    const auto ring = [&](double radius, Tone tone, Dash dash, const char* name) {
        explanation.markers.rings.push_back(
            {pair.observer.position(), radius, {tone, 1, dash}, fmt::format("{} {}", name, metres(radius))});
    };
    ring(check.reach.most, Tone::Spotted, Dash::Solid, check.spottingDistance ? "spots within" : "at most");
    if (check.viewRange)
        ring(*check.viewRange, Tone::Text, Dash::Dashed, "view range");
    ring(pair.surroundings.rules.spotting.proximity, Tone::Text, Dash::Dotted, "always");

    // The spotting distance is the middle notch.
    if (const auto& reach = check.spottingDistance)
        explanation.reading = {{*reach / std::max(kTolerance, *reach + check.distance), {0.5, 0.5},
                                   atMost(check.distance, *reach) ? Tone::Spotted : Tone::Open},
            fmt::format("{} away, limit {}", metres(check.distance), metres(*reach))};
}

Json checkJson(
    const Examination& examination, std::optional<double> neededViewRange, const std::vector<std::string>& changes)
{
    const auto figure = [&](std::string_view name) { return orNull(examination.figure(name)); };
    Json terms;
    for (const CamouflageTerm& term : kCamouflageTerms)
        terms[std::string(term.name)] = figure(term.name);
    return {{"changes", changes}, {"viewRange", figure("viewRange")}, {"spottingDistance", figure("spottingDistance")},
        {"neededViewRange", orNull(neededViewRange)},
        {"camouflage",
            {{"own", figure("own")}, {"environment", figure("environment")}, {"total", figure("total")},
                {"terms", terms}}}};
}

} // namespace

std::vector<std::string_view> checkFigureNames()
{
    CheckReport blank;
    blank.terms.resize(kCamouflageTerms.size());
    std::vector<std::string_view> names;
    std::ranges::transform(figuresOf(blank, {}), std::back_inserter(names), &Figure::name);
    return names;
}

Examination examinationOf(const CheckReport& check, const Pairing& pair)
{
    // Among failures, a wall next to the target is a nearer miss than open ground far out of range.
    return {check.outcome, check.distance,
        {static_cast<int>(check.outcome == Outcome::Failed ? Reason::TooFar : check.reason),
            check.reason == Reason::TooFar ? check.distance - check.reach.most : check.distance},
        objectsOn(check, pair.surroundings.map), figuresOf(check, pair.target.stats.camo),
        check.count(Clearance::Blocked) == check.rays.size()};
}

void explainCheck(const Pairing& pair, const History& history, Explanation& explanation)
{
    const CheckReport check = examine(checkOf(pair));
    explanation.reason = nameOf(check.reason);
    explanation.assumed = pair.observer.stats.record->assumes("viewRange") || pair.target.stats.record->assumes("camo");
    explanation.withinReach = atMost(check.distance, pair.surroundings.rules.spotting.maxDistance);
    explanation.rays = rayTableOf(check, pair);
    listMissingFigures(check, pair, explanation);
    noteCaveats(check, pair, explanation.notes);
    markReach(check, pair, explanation);

    explanation.summary = summaryOf(check, pair, explanation);
    if (check.reason == Reason::Proximity)
        explanation.gist = "always, within " + metres(pair.surroundings.rules.spotting.proximity);
    else if (check.spottingDistance && (check.reason == Reason::Seen || check.reason == Reason::TooFar))
        explanation.gist = (check.reason == Reason::Seen ? "within " : "beyond ") + metres(*check.spottingDistance);
    if (check.outcome == Outcome::Unknown && check.deciding().line.clearance() == Clearance::Open)
        explanation.headline = {"IN LINE OF SIGHT, VERDICT UNKNOWN", Tone::Uncertain};
    else if (explanation.spotted && !explanation.due && explanation.stands != *explanation.spotted)
        explanation.headline = {"NO CHECK WAS DUE", Tone::Covered};

    if (explanation.brief)
        return;
    std::vector<std::string> changes;
    const auto wasThere
        = [&](UnitIndex unit) { return isCheckable(history.timeline().presenceAt(unit, pair.now.tick)); };
    if (explanation.altered ? wasThere(pair.observerIndex) && wasThere(pair.targetIndex)
                            : explanation.previous.has_value()) {
        const Tick then = explanation.altered ? pair.now.tick : explanation.previous->tick;
        changes = changesSince(then, check, pair.surroundings.map, explanation, history);
        explanation.sections.push_back(
            {explanation.altered ? "Against the recording" : "Since the check at " + pair.context.clock().format(then),
                {}, changes.empty() ? std::vector<std::string>{"Nothing has changed."} : changes});
    }
    explanation.sections.push_back(
        {"Camouflage of " + pair.context.label(pair.targetIndex), camouflageSum(check, pair)});
    explanation.sections.push_back({"Sight of " + pair.context.label(pair.observerIndex), rangeSum(check, pair)});
    explanation.jsonFields.emplace_back(
        [examination = *explanation.examination, needed = check.neededViewRange, changes](
            const MatchContext&) { return checkJson(examination, needed, changes); });
}

} // namespace sightline
