#pragma once

#include "core/foundation/json.h"
#include "core/tools/explain/flips.h"
#include "core/tools/explain/story.h"
#include "core/world/words/json_values.h"

/// Results as the command line prints them. Field names are a public interface: add, never rename.
namespace sightline {

Json infoJson(const Match& match, const Rules& rules);
Json toJson(const Event& event, const MatchContext& context);
Json toJson(const Claim& claim, const MatchContext& context);
Json toJson(const Explanation& explanation, const MatchContext& context);
Json toJson(const Flip& flip, const MatchContext& context);
Json toJson(const Beat& beat, const MatchContext& context);
Json toJson(const Episode& episode, const MatchContext& context);
Json toJson(const Exposure& exposure, const MatchContext& context);
Json stateJson(const Execution& execution, Tick tick);

/// A list of `toJson(item, context)`.
Json listJson(const auto& items, const MatchContext& context)
{
    Json list = Json::array();
    for (const auto& item : items)
        list.push_back(toJson(item, context));
    return list;
}

} // namespace sightline
