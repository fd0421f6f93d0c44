#include "core/tools/validate/validate.h"

#include "core/tools/validate/continuity.h"
#include "core/tools/validate/ground_contact.h"
#include "core/tools/validate/motion.h"
#include "core/tools/validate/probes.h"
#include "core/tools/validate/records.h"

#include <tbb/parallel_invoke.h>

namespace sightline {

Doubts inspect(const MatchContext& context)
{
    const Match& match = *context.match;
    Doubts doubts;
    Doubts frame;
    Doubts footing;
    Doubts details;
    Doubts holes;
    // Each goes through every pose, and every command waits for them.
    tbb::parallel_invoke([&] { checkClock(match, doubts); }, [&] { checkGroundContact(context, footing); },
        [&] { checkMotion(match, frame, details); }, [&] { checkContinuity(match, holes); });
    for (const Doubts* next : {&frame, &footing}) {
        if (std::ranges::count(doubts, Severity::Error, &Doubt::severity) == 0)
            doubts.insert(doubts.end(), next->begin(), next->end());
    }
    if (std::ranges::count(doubts, Severity::Error, &Doubt::severity) == 0) {
        checkProbes(match, *context.world, doubts);
        for (const Doubts* next : {&details, &holes})
            doubts.insert(doubts.end(), next->begin(), next->end());
    }
    checkClaims(match, doubts);
    checkRecordedGaps(match, doubts);
    return doubts;
}

MatchContext inspected(const Loaded& loaded)
{
    MatchContext context(loaded.match, loaded.rules);
    const Doubts found = loaded.match->info.inspect ? inspect(context) : Doubts{};
    if (found.empty())
        return context;
    const auto match = std::make_shared<Match>(*loaded.match);
    match->doubts.insert(match->doubts.begin(), found.begin(), found.end());
    return {match, loaded.rules, context.world};
}

} // namespace sightline
