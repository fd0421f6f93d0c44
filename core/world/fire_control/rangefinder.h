#pragma once

#include "core/world/fire_control/battlefield.h"

namespace sightline {

/// One pulse of the laser.
struct RangeReading {
    Tick tick = 0;
    Vec3 from;
    Vec3 direction;
    double range = 0; ///< The laser's reach, if nothing returned it.
    Surface surface;
    std::optional<double> skippedGround; ///< Where an exact ray meets a crest that the steps passed over.

    bool returned() const { return surface.kind != Surface::Kind::Nothing; }
    Vec3 end() const { return from + direction * range; }

    friend bool operator==(const RangeReading&, const RangeReading&) = default;
};

/// The nearest of armour, solids, water and ground. Smoke and foliage do not return the beam.
RangeReading lase(const Battlefield& field, UnitIndex own, const Vec3& from, const Vec3& direction);

} // namespace sightline
