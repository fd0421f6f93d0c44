#pragma once

#include "core/analysis/flips.h"
#include "core/analysis/story.h"

#include <nlohmann/json.hpp>

/// Results as the command line prints them. Field names are a public interface: add, never rename.
namespace sightline {

using Json = nlohmann::ordered_json;

/// File names and users' text need not be UTF-8; what is not is replaced.
inline std::string textOf(const Json& json, int indent = -1)
{
    return json.dump(indent, ' ', false, Json::error_handler_t::replace);
}

Json toJson(const Vec3& vector);
Json idOf(UnitIndex unit, const Match& match);

Json infoJson(const Match& match, const Rules& rules);
Json toJson(const Event& event, const Stage& stage);
Json toJson(const Claim& claim, const Stage& stage);
Json toJson(const Explanation& explanation, const Stage& stage);
Json toJson(const Flip& flip, const Stage& stage);
Json toJson(const Beat& beat, const Stage& stage);
Json toJson(const Episode& episode, const Stage& stage);
Json toJson(const Exposure& exposure, const Stage& stage);
Json stateJson(const Execution& execution, Tick tick);

template <class Value>
Json orNull(const std::optional<Value>& value)
{
    return value ? Json(*value) : Json();
}

/// A list of `toJson(item, stage)`.
Json listJson(const auto& items, const Stage& stage)
{
    Json list = Json::array();
    for (const auto& item : items)
        list.push_back(toJson(item, stage));
    return list;
}

/// Whether any unit's figures are typical ones.
bool restsOnTypicalFigures(const Match& match);

} // namespace sightline
