#pragma once

#include "core/world/sight/sight_line.h"

namespace sightline {

/// 1 near the guard, and 0 from its view range on.
double nearnessAt(double distance, double viewRange, const StealthRules& rules);

/// The factors of a countersniper's gain. It needs no line of sight.
struct Listening {
    double distance = 0;
    double nearness = 0;
    bool inEarshot = false;
    const Zone* perch = nullptr;
    double gain = 0;
};

Listening listeningOf(const Actor& listener, const Actor& sniper, int furtherShots, const Surroundings& surroundings);

} // namespace sightline
