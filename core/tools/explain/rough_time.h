#pragma once

#include "core/tools/explain/exposure.h"

namespace sightline {

/// What a player means by "I was seen at about this time". Every command that takes a rough time answers from this.
struct Answer {
    Tick tick = 0; ///< The time asked, or that of a spot so near to it that it must be the one meant.
    Visibility visibility = Visibility::Hidden; ///< Then.
    std::optional<Question> check; ///< The one that the text leads with.
    bool isSpot = false; ///< That check is a spot, by our verdict or the server's word.
    std::string text;
};

/// In this order: the spot that holds then; one within two seconds; a guard's suspicion or a doubt then; the nearest
/// spot within a minute; or else why the unit was hidden.
Answer answerFor(const Execution& execution, UnitIndex target, Tick tick);

} // namespace sightline
