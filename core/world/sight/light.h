#pragma once

#include "core/world/sight/sight_line.h"

namespace sightline {

/// The light that there is on one tick, apart from the map's lamps themselves.
struct Illumination {
    double ambient = 1;
    std::span<const std::string> lampsOff;

    bool isOn(const Lamp& lamp, const Surroundings& surroundings) const;
};

struct LampShare {
    std::uint32_t lamp = 0;
    double light = 0; ///< What it would give, were nothing in the way.
    std::optional<Obstacle> shadow;
};

/// What one lamp that is on gives a point. Only terrain and solids cast shadows.
LampShare lightFrom(std::uint32_t index, const Vec3& point, const Surroundings& surroundings);

/// Ambient light and every lamp's, capped at 1. Lamps in reach are added to `shares` if it is given.
double lightAt(const Vec3& point, const Illumination& illumination, const Surroundings& surroundings,
    std::vector<LampShare>* shares = nullptr);

} // namespace sightline
