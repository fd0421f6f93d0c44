#pragma once

#include "core/systems/lattice.h"

#include <mutex>

namespace sightline {

/// Where each unit stood when it last lit its tiles: on appearing, on entering a tile, or a tick after its figures
/// changed. A track is read only as far as it is asked about, so a match that is still being played works too.
class HeldEyes {
public:
    /// The tick, and the unit's place then. Nothing while it has none.
    std::optional<Timed<Vec3>> of(
        UnitIndex unit, Tick tick, const MatchContext& context, const Lattice& lattice, double side) const;

private:
    struct Lightings {
        Tick read = -1;
        std::vector<Timed<std::optional<Vec3>>> places;
    };

    mutable std::mutex m_mutex;
    mutable std::vector<Lightings> m_units;
};

} // namespace sightline
