#include "core/data/rules/key_list.h"
#include "core/data/rules/studio_keys.h"

namespace sightline {
namespace {

using Occasion = Usage::Occasion;
using Role = Usage::Role;

/// Equipment can depend on standing still, and a gun's tracking on a thermal sight.
constexpr Affects kOfEquipment
    = Affects::Camouflage | Affects::ViewRange | Affects::Cover | Affects::Meters | Affects::Guns;

void addKeys(KeyList& keys, FoliageRules& rules)
{
    keys.table("foliage", Affects::Foliage);
    constexpr std::array kPlants{"a bush", "sparse foliage", "a tree's crown", "a fallen tree"};
    for (const FoliageKind kind : allOf<FoliageKind>()) {
        keys.affect(Affects::Foliage, {.occasion = Occasion::FoliageOfKind, .foliage = kind})
            .add(nameOf(kind), rules.value[kind], kFractionRule, "Cover from one volume of this kind");
        keys.call(fmt::format("cover from {}", kPlants[static_cast<std::size_t>(kind)]));
    }
    keys.affect(Affects::Cover, {Occasion::AnyCover});
    keys.add("cap", rules.cap, kFractionRule, "The most cover that one ray can get");
    keys.call("the most cover from foliage");
    keys.affect(Affects::Foliage, {Occasion::AnyCover});
    keys.add(
        "near_radius", rules.nearRadius, kMetresRule, "A crew sees through foliage this near, and its shots thin it");
    keys.call("how near foliage is seen through");
    keys.affect(Affects::Foliage, {Occasion::TooMuchFoliage});
    keys.add("max_objects", rules.maxObjects, {"count", 0, 10000}, "The most volumes that a ray may cross");
    keys.call("the most plants on a ray");
    keys.choice("past_limit", rules.pastLimit, "What further volumes do");
    keys.affect(Affects::Foliage, {Occasion::ThinnedFoliage});
    keys.add(
        "firing_loss", rules.firingLoss, kFractionRule, "The share of its cover that near foliage loses after a shot");
    keys.call("cover lost by firing");
    keys.choice("when_firing", rules.whenFiring, "Weaken every near volume, or keep only the strongest, weakened");
}

void addKeys(KeyList& keys, FiringRules& rules)
{
    keys.table("firing", Affects::Camouflage | Affects::Foliage | Affects::LaterTicks, {Occasion::Firing});
    keys.add(
        "window", rules.window, kSecondsRule, "How long a shot costs camouflage; shots closer than this form a string");
    keys.affect(Affects::Camouflage, {Occasion::Firing});
    keys.choice("strings", rules.strings, "What further shots of a string cost");
    keys.add("smallest_magazine", rules.smallestMagazine, kCountRule,
        "From this size a magazine's penalty grows shot by shot");
    keys.affect(Affects::Camouflage, {Occasion::Firing, Role::Target, [&rules](const Unit& unit, const MatchInfo&) {
                                          return unit.weapon.magazine >= rules.smallestMagazine;
                                      }});
    keys.add("magazine_knee", rules.magazineKnee, {"fraction", 0.01, 0.99, true},
        "The share of a magazine that costs as much as a single shot");
    keys.affect(Affects::Camouflage, {Occasion::Firing, Role::Target, [](const Unit& unit, const MatchInfo&) {
                                          return unit.weapon.kind == WeaponKind::Autocannon;
                                      }});
    keys.add("autocannon_penalty", rules.autocannonPenalty, kFractionRule,
        "The penalty for each shot of an autocannon's string");
}

void addKeys(KeyList& keys, MovementRules& rules)
{
    keys.table("movement", Affects::Camouflage | Affects::LaterTicks, {Occasion::Moving});
    keys.add("penalty", rules.penalty, kFractionRule, "The penalty at full speed");
    keys.add("full_speed", rules.fullSpeed, {"m/s", 0.001, 1e4}, "The speed that costs the whole penalty");
    keys.add("ramp", rules.ramp, kSecondsRule, "The time in which the whole penalty comes or goes");
    keys.affect(kOfEquipment | Affects::LaterTicks);
    keys.add("still_speed", rules.stillSpeed, kSpeedRule, "Under this speed a vehicle is still");
    keys.add("speed_window", rules.speedWindow, {"s", 0, 10}, "Speed is measured over this time");
}

void addKeys(KeyList& keys, IndicatorRules& rules)
{
    keys.table("indicator", Affects::Indicator, {Occasion::SpotBegins});
    keys.add("delay", rules.delay, kSecondsRule, "The wait before a target learns that it is spotted");
    keys.affect(Affects::Nothing);
    keys.add("cover_directions", rules.coverDirections, kCountRule, "Directions of the cover indicator");
    keys.add("cover_radius", rules.coverRadius, kSizeRule, "How far the cover indicator looks");
}

void addKeys(KeyList& keys, WorldRules& rules)
{
    keys.table("world", Affects::Presence | Affects::LaterTicks,
        {Occasion::Always, Role::Either, [](const Unit& unit, const MatchInfo&) { return unit.ai; }});
    keys.add(
        "wake_radius", rules.wakeRadius, kMetresRule, "An AI unit sleeps unless a player is this near; 0 never sleeps");
    keys.affect(Affects::Obstacles);
    keys.add("earth_radius", rules.earthRadius, {"m", 0, 1e9, false, true},
        "Gives ground and sea a horizon; 0 for a flat world");
    keys.affect(Affects::Nothing);
    keys.add("fight_chance", rules.fightChance, kFractionRule,
        "How often two AI tanks that meet start a fight; only generating reads it");
}

void addKeys(KeyList& keys, PveRules& rules)
{
    keys.table("pve", Affects::ViewRange,
        {Occasion::Always, Role::Either, [](const Unit&, const MatchInfo& info) { return info.mode == Mode::Pve; }});
    keys.add(
        "distance_factor", rules.distanceFactor, kFactorRule, "Multiplies spotting distance in PvE, after the cap");
    for (const Difficulty difficulty : allOf<Difficulty>()) {
        const auto handicapped = [difficulty](const Unit& unit, const MatchInfo& info) {
            return unit.ai && info.mode == Mode::Pve && info.difficulty == difficulty;
        };
        keys.table(fmt::format("pve.{}", nameOf(difficulty)), Affects::Camouflage,
            {Occasion::Always, Role::Target, handicapped});
        keys.add(
            "camouflage", rules.handicap[difficulty].camouflage, kFractionRule, "The camouflage penalty of AI units");
        keys.affect(Affects::ViewRange, {Occasion::Always, Role::Observer, handicapped});
        keys.add("view_range", rules.handicap[difficulty].viewRange, kFractionRule,
            "The share of view range that AI units lose");
    }
}

void addKeys(KeyList& keys, UnitClass unitClass, ClassRules& rules)
{
    const auto ofClass = [unitClass](Occasion occasion, Role role, bool (*also)(const Unit&) = nullptr) {
        return Usage{occasion, role, [=](const Unit& unit, const MatchInfo&) {
                         return unit.unitClass == unitClass && (also == nullptr || also(unit));
                     }};
    };
    keys.table(
        fmt::format("class.{}", nameOf(unitClass)), Affects::Camouflage, ofClass(Occasion::Always, Role::Target));
    keys.add("camouflage", rules.camouflage, kSignedFractionRule, "Added to the own camouflage of this class");
    keys.affect(Affects::ViewRange, ofClass(Occasion::Always, Role::Observer));
    keys.add("view_range", rules.viewRange, kSignedFractionRule, "Added to its view range, as a share of it");
    keys.affect(Affects::Camouflage, ofClass(Occasion::Firing, Role::Target, [](const Unit& unit) {
        return !unit.weapon.penalty && unit.weapon.kind != WeaponKind::Atgm;
    }));
    keys.add("firing_penalty", rules.firingPenalty, kFractionRule, "The penalty for a single shot");
    keys.affect(Affects::Camouflage, ofClass(Occasion::Firing, Role::Target, [](const Unit& unit) {
        return !unit.weapon.penalty && unit.weapon.kind == WeaponKind::Atgm;
    }));
    keys.add("atgm_penalty", rules.atgmPenalty, kFractionRule, "The penalty for a single missile");
    keys.affect(Affects::Camouflage | Affects::LaterTicks, ofClass(Occasion::Moving, Role::Target));
    keys.add("free_speed", rules.freeSpeed, kSpeedRule, "Moving slower than this costs nothing");
    keys.affect(Affects::ViewRange,
        ofClass(Occasion::Always, Role::Observer, [](const Unit& unit) { return unit.assumes("viewRange"); }));
    keys.add("typical_view_range", rules.typicalViewRange, kMetresRule, "Fills a missing view range, on request");
    keys.affect(Affects::Camouflage,
        ofClass(Occasion::Always, Role::Target, [](const Unit& unit) { return unit.assumes("camo"); }));
    keys.add("typical_camo", rules.typicalCamo, kFractionRule, "Fills a missing camouflage, on request");
    keys.affect(Affects::Geometry | Affects::Guns, ofClass(Occasion::Always, Role::Either));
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
    const auto carriedBy = [&name](Role role, Occasion occasion = Occasion::Always) {
        return Usage{occasion, role, [&name](const Unit& unit, const MatchInfo&) { return unit.carries(name); }};
    };
    keys.table("equipment." + name, kOfEquipment, carriedBy(Role::Either));
    keys.choice("when", item.when, "When its figures apply");
    keys.affect(Affects::Camouflage, carriedBy(Role::Target));
    keys.add("camouflage", item.camouflage, kSignedFractionRule, "Added to own camouflage");
    keys.affect(Affects::ViewRange, carriedBy(Role::Observer));
    keys.add("view_range", item.viewRange, kSignedFractionRule, "Added to the view range, as a share of it");
    keys.affect(Affects::Cover, carriedBy(Role::Target));
    keys.add("portable_cover", item.portableCover, kFractionRule, "Cover from every direction, counted with foliage");
    keys.affect(Affects::Cover | Affects::Guns, carriedBy(Role::Observer));
    keys.add("thermal", item.thermal, kFractionRule, "The share of a target's cover that it sees through");
    keys.affect(Affects::Meters, carriedBy(Role::Target));
    keys.add(
        "meter_factor", item.meterFactor, kFactorRule, "Multiplies a countersniper's gain; ray spotting ignores it");
    keys.affect(Affects::Indicator, carriedBy(Role::Target, Occasion::SpotBegins));
    keys.add("instant_indicator", item.instantIndicator, {}, "The indicator lights with no delay");
}

} // namespace

std::vector<RuleKey> keysOf(Rules& rules)
{
    KeyList keys;
    addSystemKeys(keys, rules);
    keys.system({});
    addKeys(keys, rules.foliage);
    addKeys(keys, rules.firing);
    addKeys(keys, rules.movement);
    addKeys(keys, rules.indicator);
    addKeys(keys, rules.world);
    addKeys(keys, rules.pve);
    addFireControlKeys(keys, rules);
    for (const UnitClass unitClass : allOf<UnitClass>())
        addKeys(keys, unitClass, rules.classes[unitClass]);
    keys.makeFurtherKeysOptional();
    for (auto& [name, item] : rules.equipment)
        addKeys(keys, name, item);
    addStudioKeys(keys, rules.studio);
    return keys.take();
}

} // namespace sightline
