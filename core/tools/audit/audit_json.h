#pragma once

#include "core/tools/audit/audit.h"
#include "core/tools/json/match_json.h"

/// An audit as the command line and the library give it.
namespace sightline {

Json rankingJson(const Ranking& ranking);
Json auditJson(const Audit& result, const MatchContext& context);

} // namespace sightline
