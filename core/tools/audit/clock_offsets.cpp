#include "core/tools/audit/clock_offsets.h"

#include "core/tools/audit/matching.h"

namespace sightline {

std::vector<Tick> likelyClockOffsets(const Execution& scheduled, const Audit& findings)
{
    const Match& match = scheduled.match();
    const Tick reach = match.clock().ticks(15);
    const std::vector<Transition> transitions = transitionsOf(scheduled);
    std::map<Tick, int> votes;
    for (const Finding& finding : findings.claims) {
        if (finding.status == ClaimStatus::Agrees || finding.status == ClaimStatus::Unknown || !finding.isTransition)
            continue;
        const Claim& claim = match.claims[*finding.claim];
        const auto vote = [&](Tick ours, bool spotted) {
            if (spotted == claim.spotted && std::abs(ours - claim.tick) <= reach)
                ++votes[claim.tick - ours];
        };
        for (const Transition& ours : claim.means == ClaimKind::Team
                ? between(transitions, claim.tick - reach, claim.tick + reach)
                : std::span<const Transition>{}) {
            if (ours.team == finding.team && ours.target == claim.target)
                vote(ours.tick, ours.spotted);
        }
        bool passed = false;
        for (const auto& check : claim.means == ClaimKind::Check
                ? scheduled.timeline().checks(claim.observer, claim.target)
                : std::span<const Timed<Outcome>>{}) {
            if (std::exchange(passed, check.value == Outcome::Passed) != passed)
                vote(check.tick, passed);
        }
    }
    // A server that records every check makes its first on the tick on which ours is made.
    const auto first = std::ranges::find(match.claims, ClaimKind::Check, &Claim::means);
    if (match.info.allChecks && first != match.claims.end()
        && !scheduled.timeline().checks(first->observer, first->target).empty())
        votes[first->tick - scheduled.timeline().checks(first->observer, first->target).front().tick]
            += static_cast<int>(findings.claims.size());
    votes.erase(0);
    return mostVoted(votes, 3);
}

} // namespace sightline
