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

bool carryOver(Verdict& verdict, const Check& check, double distance, bool sameFoliage)
{
    const Figures figures(check, distance);
    if (const auto outcome = figures.withoutRays()) {
        verdict = {*outcome};
        return true;
    }
    const auto [leastFailing, passing] = verdict.facts;
    const bool allBlocked = leastFailing == kInfinity && passing == kInfinity;
    verdict.outcome = passing < kInfinity ? Outcome::Passed : Outcome::Failed;
    return verdict.rays > 0
        && (allBlocked
            || (sameFoliage && (leastFailing >= RayFacts::kWallOfFoliage || !figures.couldPass(leastFailing))
                && (passing == kInfinity || figures.mustPass(passing))));
}

} // namespace sightline
