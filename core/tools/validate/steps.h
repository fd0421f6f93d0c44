#pragma once

#include "core/data/match/match.h"
#include "core/data/rules/rules.h"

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

/// With rules, it asks only for the figures that they read.
IntegrationStep integrationStepOf(const Match& match, const Rules* rules = nullptr);

} // namespace sightline
