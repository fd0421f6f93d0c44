#pragma once

#include "core/foundation/json.h"
#include "core/tools/explain/flips.h"
#include "core/tools/explain/story.h"

/// Results as the command line prints them. Field names are a public interface: add, never rename.
namespace sightline {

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

/// A list of `toJson(item, stage)`.
Json listJson(const auto& items, const Stage& stage)
{
    Json list = Json::array();
    for (const auto& item : items)
        list.push_back(toJson(item, stage));
    return list;
}

} // namespace sightline
