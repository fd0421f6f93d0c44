#pragma once

#include "core/data/match/input_event.h"
#include "core/data/match/map.h"

namespace sightline {

/// Where a box that `move` records move is, on any tick.
class Motion {
public:
    explicit Motion(const Box& declared);

    /// In order. Of a tick's moves, the last wins.
    void add(Tick tick, const Move& move);

    Box at(Tick tick) const;

    /// Round all the places where it ever is.
    Bounds bounds() const;

    /// Whether it may stand otherwise than on the tick before.
    bool changesOn(Tick tick) const { return tick >= m_stops.front().tick && tick <= m_stops.back().tick; }

private:
    struct Stop {
        Tick tick = 0;
        Vec3 center;
        double turn = 0; ///< From the declared yaw.
    };

    Box m_declared;
    std::vector<Stop> m_stops;
};

/// By the object's index in its list.
using Motions = std::map<std::uint32_t, std::shared_ptr<const Motion>>;

} // namespace sightline
