#include "core/data/rules/key_list.h"

namespace sightline {
namespace {

Usage onGunnerInput(std::function<bool(const GunnerInput&)> concerns = {})
{
    return {.occasion = Usage::Occasion::GunnerInput, .concernsInput = std::move(concerns)};
}

void addKeys(KeyList& keys, FcsRules& rules, const Rules& all)
{
    constexpr Measure kZoom{"magnification", 1, 100};
    keys.table("fcs", Affects::Guns, onGunnerInput());
    keys.add("sight_offset", rules.sightOffset, {"m", -10, 10}, "The sight sits this far right of the gun's axis");
    keys.add("slew_rate", rules.slewRate, {"rad/s", 0, 20}, "How fast the turret turns");
    keys.add("elevation_rate", rules.elevationRate, {"rad/s", 0, 20}, "How fast the gun elevates; 0 for at once");
    keys.add("laid_within", rules.laidWithin, {"degrees", 0, 180}, "A gun further off in bearing does not fire");
    keys.add("lead_smoothing", rules.leadSmoothing, kSecondsRule, "The time constant of the velocity that lead uses");
    keys.add("max_zoom", rules.maxZoom, kZoom, "The sight's greatest zoom");
    keys.add("scale_from", rules.scaleFrom, {"m", 1, 1e5}, "The nearest range on the manual scale");
    keys.add("scale_to", rules.scaleTo, {"m", 1, 1e5}, "The furthest range on it");
    keys.add("broken_zoom", rules.brokenZoom, kZoom, "The greatest zoom of a broken sight");
    keys.add("broken_dispersion", rules.brokenDispersion, {"factor", 0, 100},
        "Multiplies dispersion once the sight is broken");
    keys.add("same_shot", rules.sameShot, kSecondsRule, "A fire record this near to a trigger is the same shot");
    keys.add("max_marks", rules.maxMarks, kCountRule, "The most targets that can be marked");
    keys.add("swing", rules.swing, kSecondsRule, "The reticle's time from one mark to another");
    keys.add("wreck_hold", rules.wreckHold, kSecondsRule, "A destroyed target stays marked this long");
    keys.add("nudge", rules.nudge, {"rad", 1e-6, 0.1}, "What one screen point of the mouse is worth");
    keys.add("shift_limit", rules.shiftLimit, {"rad", 0, 1},
        "The most that the aim can be shifted on a target, on each axis");
    keys.add("override_points", rules.overridePoints, {"points", 1, 1e5},
        "Pushing this far past that limit makes tracking let go");
    keys.add("tracking_breaks", rules.trackingBreaks, {},
        "Tracking is lost when ground, solids or smoke hide all of the target");
    keys.affect(Affects::Guns,
        {Usage::Occasion::GunnerInput, Usage::Role::Observer, [&all](const Unit& unit, const MatchInfo&) {
             return std::ranges::any_of(all.equipmentOf(unit), [](const Equipment& item) { return item.thermal > 0; });
         }});
    keys.add("thermal_tracking", rules.thermalTracking, {}, "Even so, a thermal sight keeps tracking through smoke");
    keys.add("thermal_strength", rules.thermalStrength, kFractionRule,
        "The least thermal strength that counts as such a sight");
    keys.affect(Affects::Guns, onGunnerInput([](const GunnerInput& input) {
        return input.action == GunnerAction::Mark && isCommanders(input);
    }));
    keys.add("commander_marks", rules.commanderMarks, {}, "The commander can mark targets");
}

void addKeys(KeyList& keys, LaserRules& rules)
{
    keys.table("laser", Affects::Guns, onGunnerInput());
    keys.add("first_range", rules.firstRange, {"m", 1, 1e5}, "The range until a first reading returns");
    keys.add("reach", rules.reach, {"m", 1, 1e5}, "Nothing further away returns the beam");
    keys.add("ground_step", rules.groundStep, {"m", 0.1, 1000},
        "The rangefinder feels for the ground in steps of this length");
    keys.choice("warning", rules.warning,
        "What a lased vehicle does until its gunner chooses: nothing, learn the bearing, or throw smoke too");
}

void addKeys(KeyList& keys, GrenadeRules& rules)
{
    keys.table("grenades", Affects::Guns, {Usage::Occasion::Grenades});
    keys.add("count", rules.count, {"count", 1, 32}, "Smoke grenades in a salvo");
    keys.add("salvos", rules.salvos, {"count", 0, 1000}, "Salvos that a vehicle carries");
    keys.add("distance", rules.distance, kSizeRule, "How far they are thrown");
    keys.add("spread", rules.spread, kAcuteRule, "Between one grenade and the next");
    keys.add("radius", rules.radius, kSizeRule, "The radius of each cloud");
    keys.add("duration", rules.duration, kSecondsRule, "How long the clouds last");
}

void addKeys(KeyList& keys, LoadingRules& rules)
{
    keys.table("loading", Affects::Guns, onGunnerInput());
    keys.add("autoloader", rules.autoloader, kSecondsRule, "An autoloader's time");
    keys.add("angle", rules.angle, {"degrees", -90, 90}, "The barrel's elevation meanwhile");
    keys.add("bustle", rules.bustle, kSecondsRule, "A human loader's time from the bustle");
    keys.add("hull", rules.hull, kSecondsRule, "The time from the hull, once the bustle is empty");
    keys.add("commander", rules.commander, kSecondsRule, "The time when the loader is out and the commander loads");
    keys.add("bustle_rounds", rules.bustleRounds, {"count", 0, 1000}, "Rounds in the bustle");
    keys.add("magazine", rules.magazine, kSecondsRule, "Between the shots of one magazine");
    keys.add("autocannon", rules.autocannon, kSecondsRule, "The same for an autocannon");
    keys.add("machine_gun", rules.machineGun, kSecondsRule, "Between the shots of the coaxial or the roof gun");
}

void addKeys(KeyList& keys, BallisticsRules& rules)
{
    keys.table("ballistics", Affects::Guns, {Usage::Occasion::Shells});
    keys.add("gravity", rules.gravity, {"m/s²", 0, 100}, "The pull on a shell");
    keys.add("dispersion", rules.dispersion, {"mrad", 0, 100}, "One sigma, on each axis");
    keys.add("air_density", rules.airDensity, {"kg/m³", 0, 10}, "For rounds with a drag table");
    keys.add("speed_of_sound", rules.speedOfSound, {"m/s", 1, 1e4}, "Turns a speed into the table's Mach number");
    keys.add("longest_flight", rules.longestFlight, {"s", 0, 600}, "A shell that has met nothing by then is lost");
}

void addKeys(KeyList& keys, Round round, RoundRules& rules)
{
    // A gun starts with the first round, and has another only once its gunner chooses it.
    keys.table(fmt::format("round.{}", nameOf(round)), Affects::Guns, onGunnerInput([round](const GunnerInput& input) {
        return round == Round::Apfsds || (input.action == GunnerAction::Ammo && roundOf(input) == round);
    }));
    keys.add("speed", rules.speed, {"m/s", 1, 1e4}, "Muzzle velocity");
    keys.add("believed_speed", rules.believedSpeed, {"m/s", 0, 1e4},
        "The one that the computer lays for; 0 for the true one");
    keys.add("max_elevation", rules.maxElevation, kAcuteRule, "The highest that its gun can point");
    keys.add("drag", rules.drag, {}, "Rows of [Mach, drag coefficient], or a CSV file of them; none for a vacuum");
    keys.add("coefficient", rules.coefficient, {"lb/in²", 0.01, 100}, "Its ballistic coefficient against that table");
}

} // namespace

void addFireControlKeys(KeyList& keys, Rules& rules)
{
    addKeys(keys, rules.fcs, rules);
    addKeys(keys, rules.laser);
    addKeys(keys, rules.grenades);
    addKeys(keys, rules.loading);
    addKeys(keys, rules.ballistics);
    for (const Round round : allOf<Round>())
        addKeys(keys, round, rules.rounds[round]);
}

} // namespace sightline
