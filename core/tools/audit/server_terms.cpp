#include "core/tools/audit/server_terms.h"

#include <nlohmann/json.hpp>

namespace sightline {
namespace {

void collectTerms(const nlohmann::json& json, std::map<std::string, double>& terms)
{
    for (const auto& entry : json.items()) {
        const auto name = std::ranges::find_if(
            allFigureNames(), [&](std::string_view known) { return equalsIgnoringCase(known, entry.key()); });
        if (entry.value().is_object())
            collectTerms(entry.value(), terms);
        else if (entry.value().is_number() && name != allFigureNames().end())
            terms[std::string(*name)] = entry.value().get<double>();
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
    const std::vector<Claim>& claims = execution.match().claims;
    std::vector<TermDifference> differences;
    std::optional<Snapshot> snapshot;
    for (std::size_t index = 0; index < claims.size(); ++index) {
        const Claim& claim = claims[index];
        const std::map<std::string, double> theirs = termsIn(claim.terms);
        if (claim.means != ClaimKind::Check || theirs.empty()
            || execution.teamsAt(claim.tick).allied(claim.observer, claim.target))
            continue;
        if (const Tick tick = tickOf(claim, execution); !snapshot || snapshot->tick != tick)
            snapshot = execution.snapshotAt(tick);
        const auto check = examineAt(execution, *snapshot, claim.observer, claim.target);
        if (!check)
            continue;
        for (const auto& [name, ours, tolerance] : check->figures) {
            if (const auto found = theirs.find(std::string(name));
                ours && found != theirs.end() && std::abs(found->second - *ours) > tolerance) {
                differences.push_back({index, found->first, found->second, *ours});
                break;
            }
        }
    }
    return differences;
}

} // namespace sightline
