#pragma once

#include "core/data/match/match.h"
#include "core/foundation/json.h"
#include "core/world/knowledge/meters.h"

namespace sightline {

inline Json toJson(const Vec3& vector)
{
    return {vector.x, vector.y, vector.z};
}

/// Of a studio's variable or term.
inline Json valueJson(const VarValue& value)
{
    if (const auto* word = std::get_if<std::string>(&value))
        return *word;
    if (const auto* flag = std::get_if<bool>(&value))
        return *flag;
    return std::holds_alternative<double>(value) ? Json(std::get<double>(value)) : Json();
}

inline Json idOf(UnitIndex unit, const Match& match)
{
    return unit == kNoUnit ? Json() : Json(match.units[unit].id);
}

inline Json toJson(const Doubt& doubt, const Match& match)
{
    Json json{{"severity", nameOf(doubt.severity)}, {"kind", doubt.kind}, {"message", doubt.message()},
        {"cause", doubt.cause}, {"cure", doubt.cure}, {"id", idOf(doubt.unit, match)},
        {"t", doubt.tick ? Json(match.clock().seconds(*doubt.tick)) : Json()}, {"touches", Json::array()}};
    for (const Touch& touch : doubt.touches)
        json["touches"].push_back(
            {{"value", nameOf(touch.value)}, {"id", idOf(touch.unit, match)}, {"t", match.clock().seconds(touch.from)},
                {"until", touch.until == 0 ? Json() : Json(match.clock().seconds(touch.until))},
                {"name", touch.name.empty() ? Json() : Json(touch.name)}});
    return json;
}

inline Json toJson(const Doubts& doubts, const Match& match)
{
    Json list = Json::array();
    for (const Doubt& doubt : doubts)
        list.push_back(toJson(doubt, match));
    return list;
}

inline Json toJson(const Meter& meter, const Match& match)
{
    return {{"value", meter.value}, {"state", meter.stateName()}, {"known", meter.isKnown()},
        {"least", meter.bounds ? meter.bounds->least : meter.value},
        {"most", meter.bounds ? meter.bounds->most : meter.value}, {"gain", meter.gain},
        {"lastKnown", meter.lastKnown ? toJson(*meter.lastKnown) : Json()}, {"toldBy", idOf(meter.toldBy, match)}};
}

} // namespace sightline
