#pragma once

#include "core/data/import/wot/battle.h"

/// All that the server told the recorder about seeing and being seen. Each needs a recorder, and the deaths.
namespace sightline::wot {

/// Its own spots, its Sixth Sense and its view range.
void readOwnSight(Battle& battle, const std::vector<Call>& calls);

/// An enemy enters the client when the team spots it, and leaves when the team loses it. Where it also does so on
/// crossing the draw distance, only those `within` so many metres count.
void claimTeamSpots(Battle& battle, std::optional<double> within);

} // namespace sightline::wot
