#pragma once

#include "core/engine/simulation.h"

namespace sightline {

/// The vertical slice of the world under a ray. Places are metres along the ground from the ray's start.
struct SideView {
    struct Column {
        double along = 0;
        std::optional<double> ground; ///< NaN where it is unknown; nothing outside all tiles.
    };

    enum class Thing { Solid, Approximate, Foliage, Smoke };

    /// A stretch of one column that lies inside something.
    struct Slab {
        Thing thing = Thing::Solid;
        double from = 0;
        double to = 0;
        double bottom = 0;
        double top = 0;
    };

    Segment ray;
    double length = 0;
    std::vector<Column> columns;
    std::vector<Slab> slabs;
    double low = 0; ///< The heights that a picture needs to show the ray and the ground.
    double high = 1;
};

SideView sideViewOf(const Segment& ray, const Surroundings& surroundings);

} // namespace sightline
