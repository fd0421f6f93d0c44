#pragma once

#include "core/tools/generate/director.h"

namespace sightline {

/// Two teams that start on opposite sides and close in: scouts ahead, tanks through the middle, ambushers behind.
class BattleDirector : public Director {
public:
    /// `area` bounds where they go; `depth` is how far apart the teams start.
    BattleDirector(const Bounds& area, double depth, Tick end)
        : m_area(area)
        , m_depth(depth)
        , m_end(end)
    {
    }

    Errand nextErrand(Bot& bot, Field& field) override;

private:
    Vec3 placeAhead(Bot& bot, double share) const;

    Bounds m_area;
    double m_depth;
    Tick m_end;
};

} // namespace sightline
