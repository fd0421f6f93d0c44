#pragma once

#include "core/engine/execution.h"

namespace sightline {

/// The check on that tick, due or not. Refuses two allies.
Explanation explain(const Execution& execution, const Question& question);

/// The same for a third of the work, with no word of what led to a spot.
Explanation explainWithoutCause(const Execution& execution, const Question& question);

/// The verdict, the rays and the sentence, without the working. `now` is the question's tick.
Explanation explainBriefly(const Execution& execution, const Question& question, TickState now);

/// The check as it would be in a state and a context that have been altered. Its changes are those from the recording.
Explanation explainAltered(const Execution& execution, const Question& question, const MatchContext& context,
    const Systems& systems, TickState now);

/// The verdict alone, where both units can take part.
std::optional<Examination> examineAt(
    const Execution& execution, const TickState& now, UnitIndex observer, UnitIndex target);

/// The tick nearest to a claim's, within its slack, at which its units are present; its own if there is none.
Tick tickOf(const Claim& claim, const Execution& execution);

/// Where the server claims this very check but a unit is not there yet, the question moved within the claim's slack.
Question withinSlack(const Question& question, const Execution& execution);

} // namespace sightline
