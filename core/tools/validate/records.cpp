#include "core/tools/validate/records.h"
#include "core/data/match/variables.h"
#include <set>

namespace sightline {

void checkClock(const Match& match, Doubts& doubts)
{
    constexpr std::size_t kFewestPoses = 20;
    constexpr double kLongestUsualWait = 15;
    std::size_t late = 0;
    std::vector<Tick> waits;
    for (const Track& track : match.tracks) {
        // One pose past the end is only there to be interpolated toward.
        late += std::max<std::size_t>(1, track.samples.size() - track.countThrough(match.end)) - 1;
        for (std::size_t index = 1; index < track.samples.size(); ++index)
            waits.push_back(track.samples[index].tick - track.samples[index - 1].tick);
    }
    if (waits.size() < kFewestPoses)
        return;
    const auto middle = waits.begin() + std::ssize(waits) / 2;
    std::ranges::nth_element(waits, middle);
    if (const double usual = match.clock().seconds(*middle); usual > kLongestUsualWait)
        doubts.push_back({"clock",
            fmt::format("a unit's poses are usually {:.0f} s apart, so times are likely in milliseconds", usual),
            "write seconds, or head a table's column \"t (ms)\"", {{Doubted::Unit}}, Severity::Error});
    else if (late * 4 > waits.size())
        doubts.push_back({"clock",
            fmt::format("{} lie after the \"end\" at {} and are never played", counted(late, "pose"),
                match.clock().format(match.end)),
            "every \"t\" counts seconds from the start of the match", {}, Severity::Error});
}

void checkClaims(const Match& match, Doubts& doubts)
{
    std::set<UnitIndex> turncoats;
    forEachAssignment(match, [&](Tick, UnitIndex unit, const Vars& vars) {
        if (vars.contains("team"))
            turncoats.insert(unit);
    });
    const auto ofAlly = std::ranges::find_if(match.claims, [&](const Claim& claim) {
        return claim.means == ClaimKind::Team && claim.team == match.units[claim.target].team
            && !turncoats.contains(claim.target);
    });
    if (ofAlly != match.claims.end())
        doubts.push_back(seenAt(
            {"claims", fmt::format("a claim about \"{}\" names its own team", match.units[ofAlly->target].label()),
                "\"team\" is the side that sees", {{Doubted::Claims}}},
            ofAlly->target, std::min(ofAlly->tick, match.end)));
}

} // namespace sightline
