#pragma once

#include "core/data/match/match.h"

/// The fields of every record, listed once for the four codecs that read and write logs and replay files.
///
/// A codec has `need` and `may` for required and optional fields, and overloads them by type: a Tick is a time, and a
/// UnitIndex names a unit. Geometry, which a log may spell in several ways, has a call of its own.
/// `added` is for a name that servers were free to use before we did: a value that is not ours stays an unknown field.
/// A log leaves such a bool out while it is true, or for `addedFlag` while it is false.
namespace sightline {

/// What a number measures: this gives its range, and whether an engine's unit of length applies.
enum class Quantity {
    Any,
    Level,
    Length,
    PositiveLength,
    Acceleration,
    Fraction,
    NonNegative,
    Seconds,
    TickRate,
    Terms
};

constexpr bool isInUnitsOfLength(Quantity quantity)
{
    return quantity >= Quantity::Level && quantity <= Quantity::Acceleration;
}

/// Those of a claim's terms that are lengths. The others are fractions.
constexpr std::array<std::string_view, 4> kLengthTerms{"distance", "viewRange", "spottingDistance", "neededViewRange"};

/// Refuses a value that the quantity cannot take.
void checkQuantity(std::string_view field, double value, Quantity quantity);
void checkPoint(std::string_view field, const Vec3& point);

/// Refuses a record whose fields are each fine but do not fit together.
void checkRecord(const Unit& unit);
void checkRecord(const Look& look);
void checkRecord(const TerrainTile& tile);
void checkRecord(const Solid& solid);
void checkRecord(const Foliage& foliage);
void checkRecord(const Lamp& lamp);
void checkRecord(const Zone& zone);
void checkRecord(const InputEvent& inputEvent);
void checkRecord(const Claim& claim);

template <class Record>
void checkRecord(const Record&)
{
}

template <class Record, class Kind>
concept Is = std::is_same_v<std::remove_const_t<Record>, Kind>;

void describe(auto& codec, Is<MatchInfo> auto& info)
{
    codec.may("name", info.name);
    codec.may("tickRate", info.clock.tickRate, Quantity::TickRate);
    codec.may("seed", info.seed);
    codec.may("rules", info.rules);
    codec.may("rulesToml", info.rulesToml);
    codec.may("mode", info.mode);
    codec.may("difficulty", info.difficulty);
    codec.may("ambientLight", info.ambientLight, Quantity::Fraction);
    codec.may("startedAt", info.startedAt);
    codec.may("allClaims", info.allClaims);
    codec.may("allChecks", info.allChecks);
    codec.addedFlag("claimsCountContacts", info.claimsCountContacts);
    codec.added("engineVersion", info.engineVersion);
    codec.added("complete", info.complete);
    codec.added("recorder", info.recorder);
    codec.added("opensAt", info.opensAt);
    codec.added("timeLimit", info.timeLimit);
    codec.added("mapName", info.mapName);
    codec.added("allPoses", info.allPoses);
    codec.added("endsWithClock", info.endsWithClock);
    codec.added("inspect", info.inspect);
    codec.added("extraAxes", info.extraAxes);
    codec.added("vars", info.vars);
    codec.extra(info.extra);
}

void describe(auto& codec, Is<Weapon> auto& weapon)
{
    codec.may("kind", weapon.kind);
    codec.may("magazine", weapon.magazine);
    codec.may("loader", weapon.loader);
    codec.may("penalty", weapon.penalty, Quantity::Fraction);
    codec.extra(weapon.extra);
}

void describe(auto& codec, Is<StatedDims> auto& dims)
{
    codec.may("length", dims.length, Quantity::Length);
    codec.may("width", dims.width, Quantity::Length);
    codec.may("hullHeight", dims.hullHeight, Quantity::Length);
    codec.may("height", dims.height, Quantity::Length);
    codec.may("turretLength", dims.turretLength, Quantity::Length);
    codec.may("turretWidth", dims.turretWidth, Quantity::Length);
    codec.may("barrel", dims.barrel, Quantity::Length);
    codec.extra(dims.extra);
}

void describe(auto& codec, Is<Unit> auto& unit)
{
    codec.need("id", unit.id);
    codec.may("name", unit.name);
    codec.may("vehicleType", unit.vehicleType);
    codec.need("team", unit.team);
    codec.may("class", unit.unitClass);
    codec.may("viewRange", unit.viewRange, Quantity::Length);
    codec.may("camo", unit.camo, Quantity::Fraction);
    codec.added("camoMoving", unit.camoMoving);
    codec.added("camoFiring", unit.camoFiring);
    codec.added("assumed", unit.assumed);
    codec.may("equipment", unit.equipment);
    codec.nested("weapon", unit.weapon);
    codec.may("ai", unit.ai);
    codec.may("mind", unit.mind);
    codec.may("alertness", unit.alertness, Quantity::NonNegative);
    codec.may("radarRange", unit.radarRange, Quantity::Length);
    codec.may("sonarRange", unit.sonarRange, Quantity::Length);
    codec.nested("dims", unit.dims);
    codec.may("spotters", unit.spotters);
    codec.may("checkPoints", unit.checkPoints);
    codec.added("dispersionKey", unit.dispersionKey);
    codec.added("tags", unit.tags);
    codec.added("vars", unit.vars);
    codec.extra(unit.extra);
}

void describeObject(auto& codec, auto& object)
{
    codec.may("id", object.id);
    codec.may("t", object.appears);
}

void describe(auto& codec, Is<TerrainTile> auto& tile)
{
    describeObject(codec, tile);
    codec.may("water", tile.water, Quantity::Level);
    codec.geometry(tile);
    codec.extra(tile.extra);
}

void describe(auto& codec, Is<Solid> auto& solid)
{
    describeObject(codec, solid);
    codec.may("approximate", solid.approximate);
    codec.may("blocks", solid.blocks);
    codec.added("tags", solid.tags);
    codec.geometry(solid);
    codec.extra(solid.extra);
}

void describe(auto& codec, Is<Foliage> auto& foliage)
{
    describeObject(codec, foliage);
    codec.may("kind", foliage.kind);
    codec.may("shape", foliage.shape);
    codec.may("camo", foliage.camo, Quantity::Fraction);
    codec.addedFlag("approximate", foliage.approximate);
    codec.added("tags", foliage.tags);
    codec.geometry(foliage.box);
    codec.extra(foliage.extra);
}

void describe(auto& codec, Is<Lamp> auto& lamp)
{
    describeObject(codec, lamp);
    codec.need("pos", lamp.position);
    codec.need("radius", lamp.radius, Quantity::Length);
    codec.may("intensity", lamp.intensity, Quantity::NonNegative);
    codec.may("direction", lamp.direction);
    codec.may("cone", lamp.cone, Quantity::NonNegative);
    codec.extra(lamp.extra);
}

void describe(auto& codec, Is<Zone> auto& zone)
{
    describeObject(codec, zone);
    codec.may("perch", zone.perch, Quantity::NonNegative);
    codec.geometry(zone.box);
    codec.extra(zone.extra);
}

void describe(auto& codec, Is<Probe> auto& probe)
{
    codec.may("t", probe.tick);
    codec.need("from", probe.from);
    codec.need("to", probe.to);
    codec.need("blocked", probe.blocked);
    codec.extra(probe.extra);
}

void describe(auto& codec, Is<Guide> auto& guide)
{
    codec.need("layer", guide.layer);
    codec.may("label", guide.label);
    codec.may("t", guide.tick);
    codec.may("until", guide.until);
    codec.may("id", guide.unit);
    codec.may("pos", guide.position);
    codec.may("side", guide.side, Quantity::Length);
    codec.may("order", guide.order, Quantity::NonNegative);
    codec.may("lines", guide.lines);
    codec.extra(guide.extra);
}

void describe(auto& codec, Is<Fire> auto& fire)
{
    codec.need("id", fire.unit);
    codec.may("origin", fire.origin);
    codec.may("velocity", fire.velocity);
    codec.may("gravity", fire.gravity, Quantity::Acceleration);
    codec.added("assumed", fire.assumed);
}

void describe(auto& codec, Is<Destroyed> auto& destroyed)
{
    codec.need("id", destroyed.unit);
    codec.added("by", destroyed.by);
    codec.added("assumed", destroyed.assumed);
}

void describe(auto& codec, Is<Hit> auto& hit)
{
    codec.need("id", hit.unit);
    codec.added("by", hit.by);
}

void describe(auto& codec, Is<Expectation> auto& expectation)
{
    codec.need("t", expectation.tick);
    codec.need("observer", expectation.observer);
    codec.need("target", expectation.target);
    codec.need("spotted", expectation.spotted);
    codec.may("note", expectation.note);
    codec.extra(expectation.extra);
}

void describe(auto& codec, Is<Burning> auto& burning)
{
    codec.need("id", burning.unit);
    codec.may("on", burning.on);
}

void describe(auto& codec, Is<LampSwitch> auto& lampSwitch)
{
    codec.need("id", lampSwitch.lamp);
    codec.need("on", lampSwitch.on);
}

void describe(auto& codec, Is<Gap> auto& gap)
{
    codec.need("until", gap.until);
}

void describe(auto& codec, Is<Designate> auto& designate)
{
    codec.need("id", designate.unit);
    codec.need("target", designate.target);
}

void describe(auto& codec, Is<Smoke> auto& smoke)
{
    codec.need("center", smoke.center);
    codec.need("radius", smoke.radius, Quantity::Length);
    codec.need("duration", smoke.duration, Quantity::Seconds);
    codec.added("tags", smoke.tags);
}

void describe(auto& codec, Is<SetVars> auto& set)
{
    codec.may("id", set.unit);
    codec.need("vars", set.vars);
}

void describe(auto& codec, Is<Move> auto& move)
{
    codec.need("id", move.object);
    codec.may("center", move.center);
    codec.may("yaw", move.yaw);
}

void describe(auto& codec, Is<Sound> auto& sound)
{
    codec.need("id", sound.unit);
    codec.need("loudness", sound.loudness);
}

void describe(auto& codec, Is<Spawn> auto& spawn)
{
    codec.need("id", spawn.unit);
}

void describe(auto& codec, Is<Share> auto& share)
{
    codec.need("from", share.from);
    codec.need("to", share.to);
    codec.may("on", share.on);
}

void describe(auto& codec, Is<ClaimedRay> auto& ray)
{
    codec.need("from", ray.from);
    codec.need("to", ray.to);
    codec.need("open", ray.open);
}

void describe(auto& codec, Is<Remove> auto& remove)
{
    codec.need("id", remove.object);
}

void describe(auto& codec, Is<Damage> auto& damage)
{
    codec.need("id", damage.unit);
    codec.need("part", damage.part);
}

void describe(auto& codec, Is<GunnerInput> auto& input)
{
    codec.need("id", input.unit);
    codec.need("action", input.action);
    codec.may("bearing", input.bearing);
    codec.may("elevation", input.elevation);
    codec.may("dx", input.dx);
    codec.may("dy", input.dy);
    codec.may("value", input.value);
}

void describe(auto& codec, Is<InputEvent> auto& inputEvent)
{
    codec.need("t", inputEvent.tick);
    codec.alternative(inputEvent.what);
    codec.extra(inputEvent.extra);
}

void describe(auto& codec, Is<Claim> auto& claim)
{
    codec.need("t", claim.tick);
    codec.may("means", claim.means);
    codec.may("target", claim.target);
    codec.may("observer", claim.observer);
    codec.may("team", claim.team);
    codec.may("spotted", claim.spotted);
    codec.may("slack", claim.slack, Quantity::Seconds);
    codec.may("state", claim.state);
    codec.may("pos", claim.position);
    codec.may("terms", claim.terms, Quantity::Terms);
    codec.addedList("rays", claim.rays);
    codec.added("warnedAfter", claim.warnedAfter);
    codec.extra(claim.extra);
}

void describe(auto& codec, Is<Touch> auto& touch)
{
    codec.need("value", touch.value);
    codec.may("id", touch.unit);
    codec.may("t", touch.from);
    codec.may("until", touch.until);
    codec.may("place", touch.place);
    codec.may("radius", touch.radius, Quantity::Length);
    codec.may("name", touch.name);
}

/// A replay file holds variables as a log spells them, in our axes.
std::string textOfVars(const Vars& vars);
Vars varsFromText(const std::string& text);

void describe(auto& codec, Is<Doubt> auto& doubt)
{
    codec.may("kind", doubt.kind);
    codec.need("cause", doubt.cause);
    codec.may("cure", doubt.cure);
    codec.may("severity", doubt.severity);
    codec.list("touches", doubt.touches);
}

/// Those that a file must hold, because its records would not give them again.
Doubts storedDoubtsOf(const Match& match);

/// Calls `visit(type in a log, field in a replay file, list)` for each list of a map.
void forEachList(Is<Map> auto& map, auto&& visit)
{
    visit("terrain", "terrain", map.terrain);
    visit("solid", "solids", map.solids);
    visit("foliage", "foliage", map.foliage);
    visit("lamp", "lamps", map.lamps);
    visit("zone", "zones", map.zones);
    visit("probe", "probes", map.probes);
    visit("guide", "guides", map.guides);
}

/// A blank input event of the kind that `type` names, if it names one.
std::optional<InputEvent::What> inputEventOfType(std::string_view type);

} // namespace sightline
