#pragma once

#include "core/tools/explain/rough_time.h"

/// Two or three sentences that support can send to a player as they are: the server's word, the cause, and what would
/// have helped. They hold no ids or rule keys, and admit where we disagree or cannot tell.
namespace sightline {

/// To the target of the check.
std::string replyTo(const Explanation& explanation, const MatchContext& context);

/// To the target of a question with a rough time.
std::string replyTo(const Answer& answer, const Execution& execution);

/// To the observer, who asks why they could not see the target.
std::string replyToObserver(const Explanation& explanation, const Execution& execution);

/// "0:08", as a player's clock has it.
std::string playersTime(Tick tick, const Clock& clock);

/// A unit's name, but never its id.
std::string playersName(UnitIndex unit, const MatchContext& context);

} // namespace sightline
