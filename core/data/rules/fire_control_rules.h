#pragma once

#include "core/data/match/gunner_value.h"

#include <vector>

namespace sightline {

struct FcsRules {
    double sightOffset = 0;
    double slewRate = 0;
    double elevationRate = 0;
    double laidWithin = 0;
    double leadSmoothing = 0;
    double maxZoom = 0;
    double scaleFrom = 0;
    double scaleTo = 0;
    double brokenZoom = 0;
    double brokenDispersion = 0;
    double sameShot = 0;
    int maxMarks = 0;
    double swing = 0;
    double wreckHold = 0;
    double nudge = 0;
    double shiftLimit = 0;
    double overridePoints = 0;
    bool trackingBreaks = false;
    bool thermalTracking = false;
    double thermalStrength = 0;
    bool commanderMarks = false;
};

struct LaserRules {
    double firstRange = 0;
    double reach = 0;
    double groundStep = 0;
    LaserWarning warning{};
};

struct GrenadeRules {
    int count = 0;
    int salvos = 0;
    double distance = 0;
    double spread = 0;
    double radius = 0;
    double duration = 0;
};

struct LoadingRules {
    double autoloader = 0;
    double angle = 0;
    double bustle = 0;
    double hull = 0;
    double commander = 0;
    int bustleRounds = 0;
    double magazine = 0;
    double autocannon = 0;
    double machineGun = 0;
};

struct BallisticsRules {
    double gravity = 0;
    double dispersion = 0;
    double airDensity = 0;
    double speedOfSound = 0;
    double longestFlight = 0;
};

struct DragRow {
    double mach = 0;
    double coefficient = 0;
};

struct RoundRules {
    double speed = 0;
    double believedSpeed = 0;
    double maxElevation = 0;
    std::vector<DragRow> drag; ///< Empty for none.
    double coefficient = 0;
};

} // namespace sightline
