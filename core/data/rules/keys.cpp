#include "core/data/rules/key_list.h"

namespace sightline {
namespace {

void addKeys(KeyList& keys, SpottingRules& rules)
{
    keys.table("spotting");
    keys.add(
        "proximity", rules.proximity, kMetresRule, "At or under this distance a check passes, through walls and smoke");
    keys.add("distance", rules.distance, {}, "Spotting distance from view_range and camo");
    keys.add("max_distance", rules.maxDistance, kMetresRule, "The cap on spotting distance");
    keys.add("highest_view_range", rules.highestViewRange, kMetresRule,
        "A longer view range earns a warning, and is still used");
    keys.choice("points", rules.points, "Where rays start and end on a vehicle that lists no points of its own");
    keys.choice("spotters", rules.spotters, "Whether a check uses all spotter points or takes them in turn");
    keys.choice("inside_solid", rules.insideSolid, "What a solid does to a ray that starts inside it");
    keys.add("cone_angle", rules.coneAngle, {"degrees", 0, 180}, "Gun-sight rays this near to the gun see further");
    keys.add("cone_factor", rules.coneFactor, {"factor", 1, 10, true}, "Multiplies the view range of those rays");
    keys.add("intervals", rules.intervals, {}, "Rows of [metres, seconds]: the wait before a pair's next check");
    keys.choice(
        "interval_shape", rules.intervalShape, "Between rows: blend, or take the first row at or beyond the distance");
    keys.choice("schedule", rules.schedule, "Check by the intervals, or when the server recorded a check");
    keys.add(
        "linger", rules.linger, kSecondsRule, "A target stays visible this long after the last passing check lapses");
    keys.add("fade", rules.fade, kSecondsRule, "Then it fades for this long");
}

void addKeys(KeyList& keys, FoliageRules& rules)
{
    keys.table("foliage");
    for (const FoliageKind kind : allOf<FoliageKind>())
        keys.add(nameOf(kind), rules.value[kind], kFractionRule, "Cover from one volume of this kind");
    keys.add("cap", rules.cap, kFractionRule, "The most cover that one ray can get");
    keys.add(
        "near_radius", rules.nearRadius, kMetresRule, "A crew sees through foliage this near, and its shots thin it");
    keys.add("max_objects", rules.maxObjects, {"count", 0, 10000}, "The most volumes that a ray may cross");
    keys.choice("past_limit", rules.pastLimit, "What further volumes do");
    keys.add(
        "firing_loss", rules.firingLoss, kFractionRule, "The share of its cover that near foliage loses after a shot");
    keys.choice("when_firing", rules.whenFiring, "Weaken every near volume, or keep only the strongest, weakened");
}

void addKeys(KeyList& keys, CamouflageRules& rules)
{
    keys.table("camouflage");
    keys.choice("penalties", rules.penalties, "Subtract each penalty, or multiply by 1 - penalty");
    keys.add("floor", rules.floor, kSignedFractionRule, "The least own camouflage");
    keys.add("cap", rules.cap, kFractionRule, "The most total camouflage");
    keys.add("burning", rules.burning, kFractionRule, "The penalty while on fire");
    keys.add("designation", rules.designation, kFractionRule, "The penalty while designated");
    keys.add("designation_time", rules.designationTime, kSecondsRule, "How long a designation lasts");
}

void addKeys(KeyList& keys, FiringRules& rules)
{
    keys.table("firing");
    keys.add(
        "window", rules.window, kSecondsRule, "How long a shot costs camouflage; shots closer than this form a string");
    keys.choice("strings", rules.strings, "What further shots of a string cost");
    keys.add("smallest_magazine", rules.smallestMagazine, kCountRule,
        "From this size a magazine's penalty grows shot by shot");
    keys.add("magazine_knee", rules.magazineKnee, {"fraction", 0.01, 0.99, true},
        "The share of a magazine that costs as much as a single shot");
    keys.add("autocannon_penalty", rules.autocannonPenalty, kFractionRule,
        "The penalty for each shot of an autocannon's string");
}

void addKeys(KeyList& keys, MovementRules& rules)
{
    keys.table("movement");
    keys.add("penalty", rules.penalty, kFractionRule, "The penalty at full speed");
    keys.add("full_speed", rules.fullSpeed, {"m/s", 0.001, 1e4}, "The speed that costs the whole penalty");
    keys.add("ramp", rules.ramp, kSecondsRule, "The time in which the whole penalty comes or goes");
    keys.add("still_speed", rules.stillSpeed, kSpeedRule, "Under this speed a vehicle is still");
    keys.add("speed_window", rules.speedWindow, {"s", 0, 10}, "Speed is measured over this time");
}

void addKeys(KeyList& keys, IndicatorRules& rules)
{
    keys.table("indicator");
    keys.add("delay", rules.delay, kSecondsRule, "The wait before a target learns that it is spotted");
    keys.add("cover_directions", rules.coverDirections, kCountRule, "Directions of the cover indicator");
    keys.add("cover_radius", rules.coverRadius, kSizeRule, "How far the cover indicator looks");
}

void addKeys(KeyList& keys, GridRules& rules)
{
    keys.table("grid");
    keys.add("cell", rules.cell, {"m", 0.25, 1000}, "The side of a cell");
    keys.add("hover", rules.hover, kSizeRule, "A cell's ray ends this far above its ground or water");
    keys.add("terrace_step", rules.terraceStep, {"m", 0.1, 1e4}, "The height of one level");
    keys.add("air_factor", rules.airFactor, kFactorRule, "Air sight reaches this many view ranges");
    keys.add("fire_reveal", rules.fireReveal, kSecondsRule, "Air sight sees a unit this long after it fires");
    keys.add("landed", rules.landed, kSizeRule, "An aircraft this near to the ground has landed");
}

void addKeys(KeyList& keys, WorldRules& rules)
{
    keys.table("world");
    keys.add(
        "wake_radius", rules.wakeRadius, kMetresRule, "An AI unit sleeps unless a player is this near; 0 never sleeps");
    keys.add("fight_chance", rules.fightChance, kFractionRule,
        "How often two AI tanks that meet start a fight; only generating reads it");
}

void addKeys(KeyList& keys, PveRules& rules)
{
    keys.table("pve");
    keys.add(
        "distance_factor", rules.distanceFactor, kFactorRule, "Multiplies spotting distance in PvE, after the cap");
    for (const Difficulty difficulty : allOf<Difficulty>()) {
        keys.table(fmt::format("pve.{}", nameOf(difficulty)));
        keys.add(
            "camouflage", rules.handicap[difficulty].camouflage, kFractionRule, "The camouflage penalty of AI units");
        keys.add("view_range", rules.handicap[difficulty].viewRange, kFractionRule,
            "The share of view range that AI units lose");
    }
}

void addKeys(KeyList& keys, UnitClass unitClass, ClassRules& rules)
{
    keys.table(fmt::format("class.{}", nameOf(unitClass)));
    keys.add("camouflage", rules.camouflage, kSignedFractionRule, "Added to the own camouflage of this class");
    keys.add("view_range", rules.viewRange, kSignedFractionRule, "Added to its view range, as a share of it");
    keys.add("firing_penalty", rules.firingPenalty, kFractionRule, "The penalty for a single shot");
    keys.add("atgm_penalty", rules.atgmPenalty, kFractionRule, "The penalty for a single missile");
    keys.add("free_speed", rules.freeSpeed, kSpeedRule, "Moving slower than this costs nothing");
    keys.add("typical_view_range", rules.typicalViewRange, kMetresRule, "Fills a missing view range, on request");
    keys.add("typical_camo", rules.typicalCamo, kFractionRule, "Fills a missing camouflage, on request");
    keys.add("length", rules.dims.length, kSizeRule, "Hull length");
    keys.add("width", rules.dims.width, kSizeRule, "Hull width");
    keys.add("hull_height", rules.dims.hullHeight, kSizeRule, "Ground to hull roof");
    keys.add("height", rules.dims.height, kSizeRule, "Ground to turret roof");
    keys.add("turret_length", rules.dims.turretLength, kSizeRule, "Turret length");
    keys.add("turret_width", rules.dims.turretWidth, kSizeRule, "Turret width");
    keys.add("barrel", rules.dims.barrel, kSizeRule, "Turret axis to muzzle");
}

void addKeys(KeyList& keys, const std::string& name, Equipment& item)
{
    keys.table("equipment." + name);
    keys.choice("when", item.when, "When its figures apply");
    keys.add("camouflage", item.camouflage, kSignedFractionRule, "Added to own camouflage");
    keys.add("view_range", item.viewRange, kSignedFractionRule, "Added to the view range, as a share of it");
    keys.add("portable_cover", item.portableCover, kFractionRule, "Cover from every direction, counted with foliage");
    keys.add("thermal", item.thermal, kFractionRule, "The share of a target's cover that it sees through");
    keys.add(
        "meter_factor", item.meterFactor, kFactorRule, "Multiplies a countersniper's gain; ray spotting ignores it");
    keys.add("instant_indicator", item.instantIndicator, {}, "The indicator lights with no delay");
}

} // namespace

std::vector<RuleKey> keysOf(Rules& rules)
{
    KeyList keys;
    keys.table("sight");
    keys.choice("model", rules.sight, "Rays between vehicles, or one of three ways of seeing cells");
    addKeys(keys, rules.spotting);
    addKeys(keys, rules.foliage);
    addKeys(keys, rules.camouflage);
    addKeys(keys, rules.firing);
    addKeys(keys, rules.movement);
    addKeys(keys, rules.indicator);
    addKeys(keys, rules.world);
    addKeys(keys, rules.pve);
    addStealthKeys(keys, rules);
    addKeys(keys, rules.grid);
    addFireControlKeys(keys, rules);
    for (const UnitClass unitClass : allOf<UnitClass>())
        addKeys(keys, unitClass, rules.classes[unitClass]);
    for (auto& [name, item] : rules.equipment)
        addKeys(keys, name, item);
    return keys.take();
}

} // namespace sightline
