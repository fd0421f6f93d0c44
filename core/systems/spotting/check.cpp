#include "core/systems/spotting/camouflage_terms.h"
#include "core/systems/spotting/figures.h"

namespace sightline {
namespace {

Outcome castEveryRay(const Check& check, const Figures& figures, std::vector<CheckedRay>& rays)
{
    const Body& observerBody = check.observer.stats.body;
    const Body& targetBody = check.target.stats.body;
    const PlacedBody observer(observerBody, check.observer.state.pose);
    const PlacedBody target(targetBody, check.target.state.pose);
    const Sighting sighting{observer.position, target.position, check.target.state.firedRecently()};
    const auto [firstSpotter, spotters] = spottersOf(check);

    Tally tally;
    for (std::size_t spotter = firstSpotter; spotter < firstSpotter + spotters; ++spotter) {
        const Vec3 eye = observer.at(observerBody.spotters[spotter]);
        for (std::size_t point = 0; point < targetBody.checkPoints.size(); ++point) {
            CheckedRay& ray = rays.emplace_back();
            ray.spotter = spotter;
            ray.point = point;
            castSightLine(
                {eye, target.at(targetBody.checkPoints[point])}, sighting, check.surroundings, Detail::Full, ray.line);
            ray.bonus = figures.bonus(ray.line.foliageSum);
            ray.inCone
                = spotter == 0 && isInCone(ray.line.ray, observer.gun.forward, check.surroundings.rules.spotting);
            ray.reach = figures.reach(ray.bonus, ray.inCone);
            if (!ray.line.blocker)
                tally.add(ray.reach, ray.line.doubt.has_value(), ray.line.smoke.has_value(), figures);
        }
    }
    return figures.withoutRays().value_or(tally.outcome());
}

Reason reasonFor(const CheckReport& report, const Figures& figures)
{
    switch (report.outcome) {
    case Outcome::Passed: return figures.withinProximity() ? Reason::Proximity : Reason::Seen;
    case Outcome::Unknown: return Reason::Unknown;
    case Outcome::Smoked: return Reason::Smoke;
    case Outcome::Failed: break;
    }
    return report.count(Clearance::Blocked) == report.rays.size() ? Reason::Blocked : Reason::TooFar;
}

/// Of the rays that `eligible` accepts, the first that reaches furthest.
const CheckedRay* bestOf(const std::vector<CheckedRay>& rays, const auto& eligible)
{
    const CheckedRay* best = nullptr;
    const auto merit = [](const CheckedRay& ray) { return std::tuple(ray.reach.most, ray.inCone, -ray.bonus); };
    for (const CheckedRay& ray : rays) {
        if (eligible(ray) && (best == nullptr || merit(ray) > merit(*best)))
            best = &ray;
    }
    return best;
}

/// The ray that gives the check its figures: the best open one, or the uncertain one on which the verdict hangs.
const CheckedRay* bestUnblocked(const CheckReport& report, const Figures& figures)
{
    const CheckedRay* open
        = bestOf(report.rays, [](const CheckedRay& ray) { return ray.line.clearance() == Clearance::Open; });
    if (open != nullptr && (report.outcome != Outcome::Unknown || figures.within(open->reach.most)))
        return open;
    return bestOf(report.rays, [](const CheckedRay& ray) { return ray.line.clearance() == Clearance::Uncertain; });
}

const CheckedRay& decidingRayOf(const CheckReport& report, const CheckedRay* unblocked)
{
    if (report.outcome == Outcome::Smoked)
        return *bestOf(report.rays, [](const CheckedRay& ray) { return !ray.line.blocker && !ray.line.doubt; });
    if (unblocked != nullptr)
        return *unblocked;
    return *std::ranges::max_element(
        report.rays, {}, [](const CheckedRay& ray) { return ray.line.nearestBlocker()->share; });
}

std::optional<double> neededViewRange(const Figures& figures, const CheckedRay& ray)
{
    const auto passes = [&](double viewRange) {
        return figures.within(
            figures.limit(viewRange * figures.coneFactor(ray.inCone), figures.own().least, ray.bonus));
    };
    Range range{0, Figures::kBoundlessViewRange};
    if (!passes(range.most))
        return std::nullopt;
    for (int halving = 0; halving < 64; ++halving) {
        const double middle = (range.least + range.most) / 2;
        (passes(middle) ? range.most : range.least) = middle;
    }
    return range.most;
}

} // namespace

std::size_t CheckReport::count(Clearance clearance) const
{
    return std::ranges::count(rays, clearance, [](const CheckedRay& ray) { return ray.line.clearance(); });
}

double CheckReport::term(std::string_view name) const
{
    return terms.at(std::ranges::find(kCamouflageTerms, name, &CamouflageTerm::name) - kCamouflageTerms.begin());
}

bool needsRays(const Check& check)
{
    return !Figures(check).withoutRays();
}

CheckReport examine(const Check& check)
{
    const Figures figures(check);
    CheckReport report;
    report.distance = figures.distance();
    report.outcome = castEveryRay(check, figures, report.rays);
    report.reason = reasonFor(report, figures);
    const CheckedRay* unblocked = bestUnblocked(report, figures);
    report.decidingRay = static_cast<std::size_t>(&decidingRayOf(report, unblocked) - report.rays.data());

    const bool inCone = unblocked != nullptr && unblocked->inCone;
    report.environment = unblocked != nullptr ? unblocked->bonus : 0;
    report.reach = figures.reach(report.environment, inCone);
    report.added = check.target.addedCamouflage;
    report.terms = camouflageTermsOf(check.target, check.surroundings.rules);
    if (figures.own().least == figures.own().most) {
        report.ownCamouflage = figures.own().least;
        report.totalCamouflage = figures.total(figures.own().least, report.environment);
    }
    if (const auto& base = check.observer.stats.viewRange)
        report.viewRange = check.observer.viewRangeFrom(*base) * figures.coneFactor(inCone);
    if (report.viewRange && report.totalCamouflage)
        report.spottingDistance = report.reach.most;
    if (unblocked != nullptr)
        report.neededViewRange = neededViewRange(figures, *unblocked);
    return report;
}

} // namespace sightline
