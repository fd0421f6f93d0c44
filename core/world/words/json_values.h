#pragma once

#include "core/data/match/match.h"
#include "core/foundation/json.h"
#include "core/world/knowledge/meters.h"

namespace sightline {

inline Json toJson(const Vec3& vector)
{
    return {vector.x, vector.y, vector.z};
}

inline Json idOf(UnitIndex unit, const Match& match)
{
    return unit == kNoUnit ? Json() : Json(match.units[unit].id);
}

inline Json toJson(const Meter& meter, const Match& match)
{
    return {{"value", meter.value}, {"state", nameOf(meter.state)}, {"gain", meter.gain},
        {"lastKnown", meter.lastKnown ? toJson(*meter.lastKnown) : Json()}, {"toldBy", idOf(meter.toldBy, match)}};
}

} // namespace sightline
