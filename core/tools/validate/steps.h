#pragma once

#include "core/world/state/match_context.h"

namespace sightline {

/// How far a game's recordings have come. Each step is useful alone.
struct IntegrationStep {
    static constexpr int kLast = 4;

    int number = 0; ///< 0 before there is a pose.
    std::string name;
    std::string next; ///< What the next step needs, and what it gives; empty after the last.

    /// "step 2 of 4, re-execution".
    std::string words() const;
};

/// It asks only for the figures that the rules read.
IntegrationStep integrationStepOf(const MatchContext& context);

} // namespace sightline
