#pragma once

#include "core/tools/compare/comparison.h"

namespace sightline {

inline MatchContext contextWith(Match match, const std::string& preset, const std::vector<std::string>& settings = {})
{
    return {
        std::make_shared<Match>(std::move(match)), std::make_shared<Rules>(Against{preset, settings}.appliedTo({}))};
}

} // namespace sightline
