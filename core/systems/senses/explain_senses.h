#pragma once

#include "core/systems/senses/sensing.h"

namespace sightline {

/// What stood in the explanation before the senses were asked.
enum class Beside {
    Nothing, ///< They are all that there is.
    Model,
    Meter,
};

/// Adds each sense's working, and takes over the sentence where one decides. `others` is the verdict without them.
void explainSenses(const Pairing& pair, Beside beside, Outcome others, Explanation& explanation);

/// Adds the senses' terms to the figures, and what their rays meet to the objects.
void examineSenses(const Pairing& pair, Examination& examination);

} // namespace sightline
