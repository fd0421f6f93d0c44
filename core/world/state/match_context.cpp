#include "core/world/state/match_context.h"

namespace sightline {

MatchContext::MatchContext(std::shared_ptr<const Match> givenMatch, std::shared_ptr<const Rules> givenRules,
    std::shared_ptr<const World> givenWorld)
    : match(std::move(givenMatch))
    , rules(std::move(givenRules))
    , world(std::move(givenWorld))
    , teams(match->units)
    , reach(listingReach(*match, *rules))
{
    if (rules->spotting.schedule == ScheduleSource::Recorded && !match->info.allChecks)
        refuse(
            "spotting.schedule = \"recorded\" needs a match that records every check and says so with \"allChecks\"");
    if (!world)
        world = std::make_shared<World>(match->map, match->inputEvents);
    unitStats.reserve(match->units.size());
    for (const Unit& unit : match->units)
        addStats(unit);
    layGrid();
}

void MatchContext::addStats(const Unit& unit)
{
    hasMinds |= unitStats.emplace_back(unit, match->info, *rules).mind != Mind::None;
}

void MatchContext::layGrid()
{
    if (!usesRays() && !match->map.terrain.empty())
        grid = std::make_shared<Grid>(*match, world, *rules);
}

} // namespace sightline
