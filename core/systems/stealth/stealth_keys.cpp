#include "core/systems/stealth/stealth_keys.h"

#include "core/world/units/unit_stats.h"

namespace sightline {
namespace {

constexpr Measure kPointsRule{"points", 0, 1000};
constexpr Measure kPointRateRule{"points/s", 0, 1e5};

Usage usedBy(Mind mind)
{
    return {Usage::Occasion::Always, Usage::Role::Observer,
        [mind](const Unit& unit, const MatchInfo&) { return mindOf(unit) == mind; }};
}

void addKeys(KeyList& keys, StealthRules& rules)
{
    keys.table("stealth", Affects::Verdict, usedBy(Mind::Guard));
    keys.add("cone", rules.cone, {"degrees", 0, 360}, "A guard's field of view, fixed to its body");
    keys.add("darkness", rules.darkness, kFractionRule, "In less light than this a guard sees nothing");
    keys.affect(Affects::Verdict)
        .add("near_share", rules.nearShare, {"fraction", 0, 0.99, true},
            "Nearness is 1 within this share of the view range");
    keys.affect(Affects::Verdict | Affects::LaterTicks, usedBy(Mind::Guard));
    keys.add("gain", rules.gain, kPointRateRule, "The gain at full light, nearness, exposure and alertness");
    keys.add("max_gain", rules.maxGain, kPointRateRule, "The most that a meter gains");
    keys.add("wait", rules.wait, kSecondsRule, "Times 1 + nearness: how long a meter holds without gain");
    keys.add("decay", rules.decay, kPointRateRule, "Then it falls this fast");
    keys.add("look", rules.thresholds[0], kPointsRule, "Over this a guard looks");
    keys.add("investigate", rules.thresholds[1], kPointsRule, "Over this it investigates");
    keys.add("combat", rules.thresholds[2], {"points", 1, 1000}, "At this the meter is full, and it fights");
    keys.add("skip_gain", rules.skipGain, kPointRateRule, "A meter that leaves idle this fast skips looking");
    keys.add("reaction", rules.reaction, kSecondsRule, "From entering combat until a guard may fire");
    keys.add("fair_stretch", rules.fairStretch, kSecondsRule, "A shorter time from leaving idle to combat is flagged");
    keys.add(
        "min_stretch", rules.minStretch, kSecondsRule, "The meter is held short of combat until this time has passed");
    keys.add("held_at", rules.heldAt, kPointsRule, "Where it is held");
    keys.add("bark_delay", rules.barkDelay, kSecondsRule, "From entering combat until the guard calls out");
    keys.add("bark_radius", rules.barkRadius, kMetresRule, "Allied guards this near hear it");
    keys.add("bark_level", rules.barkLevel, kPointsRule, "Their meters rise to at least this");
}

void addKeys(KeyList& keys, SniperRules& rules)
{
    keys.table("sniper", Affects::Verdict, usedBy(Mind::Countersniper));
    keys.add("range_factor", rules.rangeFactor, kFactorRule,
        "A shot within this many view ranges starts a countersniper's meter");
    keys.affect(Affects::Verdict | Affects::LaterTicks, usedBy(Mind::Countersniper));
    keys.add("gain", rules.gain, kPointRateRule, "Its gain, before nearness, shots, alertness, perch and equipment");
    keys.add(
        "repeat", rules.repeat, kFactorRule, "What each further shot from one position adds, as a share of the gain");
    keys.add("reset_distance", rules.resetDistance, kMetresRule,
        "Moving further than this from that position empties the meter");
    keys.add("random_fire", rules.thresholds[0], kPointsRule, "Over this it fires at random");
    keys.add("near_fire", rules.thresholds[1], kPointsRule, "Over this it fires near the sniper");
    keys.add("accurate_fire", rules.thresholds[2], {"points", 1, 1000},
        "At this the meter is full, and it fires accurately");
}

} // namespace

void addStealthKeys(KeyList& keys, Rules& rules)
{
    addKeys(keys, rules.stealth);
    addKeys(keys, rules.sniper);
}

} // namespace sightline
