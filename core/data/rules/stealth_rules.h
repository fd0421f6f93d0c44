#pragma once

#include <array>

namespace sightline {

struct StealthRules {
    double cone = 0;
    double darkness = 0;
    double nearShare = 0;
    double gain = 0;
    double maxGain = 0;
    double wait = 0;
    double decay = 0;
    std::array<double, 3> thresholds{}; ///< Look, investigate, combat.
    double skipGain = 0;
    double reaction = 0;
    double fairStretch = 0;
    double minStretch = 0;
    double heldAt = 0;
    double barkDelay = 0;
    double barkRadius = 0;
    double barkLevel = 0;
};

struct SniperRules {
    double rangeFactor = 0;
    double gain = 0;
    double repeat = 0;
    double resetDistance = 0;
    std::array<double, 3> thresholds{}; ///< Random, near and accurate fire.
};

} // namespace sightline
