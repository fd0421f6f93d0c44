#include "core/tools/audit/server_terms.h"

#include <nlohmann/json.hpp>

namespace sightline {
namespace {

/// In the order of the sum. The last three are metres, the others fractions.
constexpr std::array kTermNames{"base", "equipment", "movement", "firing", "burning", "designation", "handicap", "own",
    "environment", "total", "viewRange", "spottingDistance", "distance"};

void collectTerms(const nlohmann::json& json, std::map<std::string, double>& terms)
{
    for (const auto& entry : json.items()) {
        const auto name = std::ranges::find_if(
            kTermNames, [&](const char* known) { return equalsIgnoringCase(known, entry.key()); });
        if (entry.value().is_object())
            collectTerms(entry.value(), terms);
        else if (entry.value().is_number() && name != kTermNames.end())
            terms[*name] = entry.value().get<double>();
    }
}

} // namespace

std::map<std::string, double> termsIn(const JsonText& terms)
{
    std::map<std::string, double> found;
    if (terms.text.starts_with('{'))
        collectTerms(nlohmann::json::parse(terms.text), found);
    return found;
}

std::vector<TermDifference> termDifferences(const Execution& execution)
{
    const MatchContext& context = execution.context();
    const std::vector<Claim>& claims = execution.match().claims;
    std::vector<TermDifference> differences;
    std::optional<Snapshot> snapshot;
    for (std::size_t index = 0; index < claims.size(); ++index) {
        const Claim& claim = claims[index];
        const std::map<std::string, double> theirs = termsIn(claim.terms);
        if (claim.means != ClaimKind::Check || theirs.empty() || context.teams.allied(claim.observer, claim.target))
            continue;
        if (const Tick tick = tickOf(claim, execution); !snapshot || snapshot->tick != tick)
            snapshot = execution.snapshotAt(tick);
        const auto check = examineAt(context, *snapshot, claim.observer, claim.target);
        if (!check)
            continue;
        const CamouflageTerms& terms = check->terms;
        const std::array<std::optional<double>, kTermNames.size()> ours{context.unitStats[claim.target].camo,
            terms.equipment, terms.movement, terms.firing, terms.burning, terms.designation, terms.handicap,
            check->ownCamouflage, check->environment, check->totalCamouflage, check->viewRange, check->spottingDistance,
            check->distance};
        for (std::size_t term = 0; term < ours.size(); ++term) {
            const double tolerance
                = term + 3 < ours.size() ? 0.002 : 0.6; // Servers work in floats and round what they log.
            if (const auto found = theirs.find(kTermNames[term]);
                ours[term] && found != theirs.end() && std::abs(found->second - *ours[term]) > tolerance) {
                differences.push_back({index, found->first, found->second, *ours[term]});
                break;
            }
        }
    }
    return differences;
}

} // namespace sightline
