#include "core/systems/spotting/casting.h"

namespace sightline {

Verdict verdictOf(const Check& check)
{
    return verdictOf(check, distance(check.observer.position(), check.target.position()));
}

Verdict verdictOf(const Check& check, double distance)
{
    if (!atMost(distance, furthestSpot(check.mode, check.surroundings.rules)))
        return {};
    const Figures figures(check, distance);
    if (const auto outcome = figures.withoutRays())
        return {*outcome};
    return castBundles(check, figures);
}

bool carryOver(Verdict& verdict, const Check& check, double distance, const FoliageChange& change)
{
    const Figures figures(check, distance);
    if (const auto outcome = figures.withoutRays()) {
        verdict = {*outcome};
        return true;
    }
    auto& [leastFailing, passing, leafless] = verdict.facts;
    const bool sameFoliage = leafless || change.isBounded();
    if (!leafless && change.isBounded()) {
        leastFailing *= leastFailing < RayFacts::kWallOfFoliage ? change.least : 1;
        passing *= change.most;
    }

    verdict.outcome = passing < kInfinity ? Outcome::Passed : Outcome::Failed;
    return verdict.isBlocked()
        || (verdict.rays > 0 && sameFoliage
            && (leastFailing >= RayFacts::kWallOfFoliage || !figures.couldPass(leastFailing))
            && (passing == kInfinity || figures.mustPass(passing)));
}

} // namespace sightline
