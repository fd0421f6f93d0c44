#pragma once

#include "core/systems/explanation.h"
#include "core/world/knowledge/listening.h"
#include "core/world/sight/light.h"

namespace sightline {

/// What one guard makes of one enemy on one tick.
struct Glimpse {
    double distance = 0;
    std::optional<double> viewRange;
    double nearness = 0;
    double offAxis = 0; ///< Degrees from where the guard's body faces.
    bool inCone = false;
    double light = 0;
    bool dark = true;
    std::vector<LampShare> lamps;
    std::vector<ExplainedRay> rays; ///< By check point, then by spotter.
    std::vector<std::string> objects; ///< That block or cover its rays.
    std::size_t pointsReached = 0;
    double mostExposure = 0; ///< Were every uncertain ray open.
    double environment = 0;
    double exposure = 0;
    double gain = 0; ///< Points a second.
    double mostGain = 0; ///< With uncertain rays open, and a view range that the recording lacks boundless.
};

/// With Detail::Verdict it stops at the first factor that is zero, and lists no lamps, rays or objects.
Glimpse glimpseOf(const Actor& guard, const Actor& target, const Illumination& illumination,
    const Surroundings& surroundings, Detail detail);

} // namespace sightline
