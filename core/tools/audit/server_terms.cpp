#include "core/tools/audit/server_terms.h"

#include "core/tools/explain/counterparts.h"
#include "core/tools/explain/explain.h"

namespace sightline {

std::vector<TermDifference> termDifferences(const Execution& execution)
{
    const std::vector<Claim>& claims = execution.match().claims;
    std::vector<TermDifference> differences;
    std::optional<TickState> snapshot;
    for (std::size_t index = 0; index < claims.size(); ++index) {
        const Claim& claim = claims[index];

        if (claim.means != ClaimKind::Check || numbersIn(claim.terms).empty()
            || execution.teamsAt(claim.tick).allied(claim.observer, claim.target))
            continue;
        if (const Tick tick = tickOf(claim, execution); !snapshot || snapshot->tick != tick)
            snapshot = execution.momentAt(tick);
        const auto check = examineAt(execution, *snapshot, claim.observer, claim.target);
        if (!check)
            continue;
        const std::vector<Counterpart> terms = counterpartsOfTerms(claim, *check);
        if (const auto first = std::ranges::find(terms, true, &Counterpart::differs); first != terms.end())
            differences.push_back({index, first->name, std::get<double>(first->theirs), *first->ours});
    }
    return differences;
}

} // namespace sightline
