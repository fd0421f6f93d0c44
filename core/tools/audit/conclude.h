#pragma once

#include "core/tools/audit/audit.h"
#include "core/tools/explain/doubting.h"
#include "core/world/words/phrases.h"

/// The conclusions that any kind of claim can come to.
namespace sightline {

inline std::string serverSays(const Claim& claim, const MatchContext& context)
{
    return "The server says that " + claimWords(claim, context);
}

/// For a claim of what we reach on the tick `ours`.
inline void concludeTiming(Finding& finding, const Claim& claim, const MatchContext& context, Tick ours)
{
    const Tick apart = std::abs(ours - claim.tick);
    const bool agrees = apart <= context.clock().ticks(claim.slack);
    finding.status = agrees ? ClaimStatus::Agrees : ClaimStatus::Timing;
    finding.summary = serverSays(claim, context)
        + (agrees ? ", and so do we."
                  : fmt::format("; we reach the same {} {}.", secondsText(context.clock().seconds(apart)),
                        ours < claim.tick ? "earlier" : "later"));
}

inline void concludeUnknown(Finding& finding, const Claim& claim, const MatchContext& context,
    std::vector<std::string> missing, const Doubts& doubts = {})
{
    std::vector<std::string> causes;
    std::ranges::transform(doubts, std::back_inserter(causes), &Doubt::cause);
    finding.status = ClaimStatus::Unknown;
    finding.summary = doubts.empty()
        ? fmt::format("{}; to check that, we lack {}.", serverSays(claim, context), listed(missing))
        : fmt::format("{}; we cannot check that, because {}.{}", serverSays(claim, context),
              fmt::join(causes, ", and "), cureWords(doubts));
    finding.missing = std::move(missing);
}

} // namespace sightline
