#pragma once

#include "core/data/match/map.h"
#include "core/foundation/png.h"

namespace sightline {

struct ViewshedOptions {
    Vec3 from; ///< Metres east and north of the south-west sample.
    double eye = 2;
    double targetHeight = 0;
    double range = kInfinity;
};

constexpr std::uint8_t kInSight = 255;
constexpr std::uint8_t kSightUnknown = 100;

/// One pixel for each terrain sample, north up, as one exact ray to each would give. Solids block too.
Picture viewshedOf(const Map& map, const ViewshedOptions& options);

} // namespace sightline
