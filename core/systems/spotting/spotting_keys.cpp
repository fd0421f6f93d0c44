#include "core/systems/spotting/spotting_keys.h"

namespace sightline {
namespace {

void addKeys(KeyList& keys, SpottingRules& rules)
{
    keys.table("spotting", Affects::Verdict);
    keys.add(
        "proximity", rules.proximity, kMetresRule, "At or under this distance a check passes, through walls and smoke");
    keys.call("the distance within which nothing hides");
    keys.add("distance", rules.distance, {}, "Spotting distance from view_range and camo");
    keys.add("max_distance", rules.maxDistance, kMetresRule, "The cap on spotting distance");
    keys.call("the longest spotting distance");
    keys.affect(Affects::Nothing)
        .add("highest_view_range", rules.highestViewRange, kMetresRule,
            "A longer view range earns a warning, and is still used");
    keys.affect(Affects::Geometry | Affects::Guns)
        .choice("points", rules.points, "Where rays start and end on a vehicle that lists no points of its own");
    keys.affect(Affects::Verdict | Affects::LaterTicks)
        .choice("spotters", rules.spotters, "Whether a check uses all spotter points or takes them in turn");
    keys.affect(Affects::Obstacles)
        .choice("inside_solid", rules.insideSolid, "What a solid does to a ray that starts inside it");
    keys.choice(
        "under_ground", rules.underGround, "Whether the ground blocks all rays below it, or only those that cross it");
    keys.affect(Affects::Verdict);
    keys.add("cone_angle", rules.coneAngle, {"degrees", 0, 180}, "Gun-sight rays this near to the gun see further");
    keys.add("cone_factor", rules.coneFactor, {"factor", 1, 10, true}, "Multiplies the view range of those rays");
    keys.affect(Affects::Verdict | Affects::LaterTicks);
    keys.add("intervals", rules.intervals, {}, "Rows of [metres, seconds]: the wait before a pair's next check");
    keys.choice(
        "interval_shape", rules.intervalShape, "Between rows: blend, or take the first row at or beyond the distance");
    keys.choice("schedule", rules.schedule, "Check by the intervals, or when the server recorded a check");
    keys.affect(Affects::Linger, {Usage::Occasion::SpotEnds});
    keys.add(
        "linger", rules.linger, kSecondsRule, "A target stays visible this long after the last passing check lapses");
    keys.add("fade", rules.fade, kSecondsRule, "Then it fades for this long");
}

void addKeys(KeyList& keys, CamouflageRules& rules)
{
    keys.table("camouflage", Affects::Camouflage);
    keys.choice("penalties", rules.penalties, "Subtract each penalty, or multiply by 1 - penalty");
    keys.add("floor", rules.floor, kSignedFractionRule, "The least own camouflage");
    keys.call("the least camouflage");
    keys.add("cap", rules.cap, kFractionRule, "The most total camouflage");
    keys.call("the most camouflage");
    keys.affect(Affects::Camouflage, {Usage::Occasion::Burning});
    keys.add("burning", rules.burning, kFractionRule, "The penalty while on fire");
    keys.affect(Affects::Camouflage, {Usage::Occasion::Designated});
    keys.add("designation", rules.designation, kFractionRule, "The penalty while designated");
    keys.affect(Affects::Camouflage | Affects::LaterTicks, {Usage::Occasion::Designated});
    keys.add("designation_time", rules.designationTime, kSecondsRule, "How long a designation lasts");
}

} // namespace

void addSpottingKeys(KeyList& keys, Rules& rules)
{
    addKeys(keys, rules.spotting);
    addKeys(keys, rules.camouflage);
}

} // namespace sightline
