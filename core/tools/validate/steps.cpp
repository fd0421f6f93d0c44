#include "core/tools/validate/steps.h"

namespace sightline {

std::string IntegrationStep::words() const
{
    return fmt::format("step {} of {}, {}", number, kLast, name);
}

IntegrationStep integrationStepOf(const Match& match)
{
    if (match.poseCount() == 0)
        return {0, "nothing to play", "Viewing needs \"unit\" and \"pose\" records."};

    const auto lacking = std::ranges::count_if(
        match.units, [](const Unit& unit) { return !unit.viewRange || !unit.camo || !unit.assumed.empty(); });
    std::vector<std::string> needs;
    if (match.map.empty())
        needs.emplace_back("a map (terrain, solids and foliage, or --map)");
    if (lacking > 0)
        needs.push_back(
            fmt::format("the game's own \"viewRange\" and \"camo\" for {} (or --stats)", counted(lacking, "unit")));
    if (!needs.empty())
        return {1, "viewing", fmt::format("Re-execution needs {}.", listed(needs))};

    if (match.claims.empty())
        return {2, "re-execution", "An audit needs \"claim\" records: when the server showed or hid each unit."};
    const auto hasTerms
        = [](const Claim& claim) { return claim.means == ClaimKind::Check && !claim.terms.text.empty(); };
    if (std::ranges::none_of(match.claims, hasTerms))
        return {3, "audit",
            "A diagnosis down to the term needs a claim for each check, with its \"observer\" and \"terms\"."};
    return {IntegrationStep::kLast, "diagnosis", {}};
}

} // namespace sightline
