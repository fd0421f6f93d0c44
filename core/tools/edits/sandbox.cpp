#include "core/tools/edits/sandbox.h"

#include "core/data/import/source.h"
#include "core/data/match/variables.h"
#include "core/foundation/math/angles.h"
#include "core/tools/ground/floor.h"

namespace sightline {
namespace {

using Change = Alterations::Change;

/// Scales and turns about the foot of an object, and then slides it over the ground.
class Reshaping {
public:
    Reshaping(const Change& change, const Bounds& bounds, const World& world)
        : m_change(change)
        , m_turn(basisOf({change.turn, 0, 0}))
        , m_foot(bounds.center())
    {
        const double ground = world.groundAt(m_foot.x, m_foot.y).value_or(std::nan(""));
        m_foot.z = std::isnan(ground) ? bounds.low.z : std::min(std::max(ground, bounds.low.z), bounds.high.z);
        const Vec3 offset{change.east, change.north, 0};
        m_shift = slidOver(world, m_foot, offset, kNever - 1).value_or(m_foot + offset) - m_foot;
    }

    Vec3 vector(const Vec3& own) const
    {
        return m_turn(Vec3{own.x * m_change.width, own.y * m_change.width, own.z * m_change.height});
    }
    Vec3 point(const Vec3& own) const { return m_foot + m_shift + vector(own - m_foot); }
    Box box(const Box& own) const
    {
        return {point(own.center), {vector(own.axes[0]), vector(own.axes[1]), vector(own.axes[2])}};
    }

    /// What the match itself does with it is shifted and turned alike.
    void followWith(std::vector<InputEvent>& events, const std::string& id, const Vec3& center) const
    {
        for (InputEvent& event : events) {
            auto* move = std::get_if<Move>(&event.what);
            if (move != nullptr && move->object == id && move->center)
                move->center = *move->center + point(center) - center;
            if (move != nullptr && move->object == id && move->yaw)
                move->yaw = *move->yaw + m_change.turn;
        }
    }

private:
    Change m_change;
    Basis m_turn;
    Vec3 m_foot;
    Vec3 m_shift;
};

void changeSolid(Solid& solid, const Change& change, Match& match, const World& world)
{
    const Reshaping reshaping(change, solid.bounds(), world);
    if (solid.mesh) {
        Mesh mesh = *solid.mesh;
        for (Vec3& vertex : mesh.vertices)
            vertex = reshaping.point(vertex);
        solid.mesh = std::make_shared<Mesh>(std::move(mesh));
    } else {
        reshaping.followWith(match.inputEvents, solid.id, solid.box.center);
        solid.box = reshaping.box(solid.box);
    }
}

void changeObject(Match& match, const Thing& thing, const Change& change, const World& world)
{
    const auto each = [&](Thing::Kind kind, auto& list, const auto& alter) {
        if (kind != thing.kind)
            return;
        if (change.removed)
            std::erase_if(list, [&](const MapObject& object) { return object.id == thing.id; });
        for (auto& object : list) {
            if (object.id == thing.id)
                alter(object);
        }
    };
    each(Thing::Kind::Solid, match.map.solids, [&](Solid& solid) { changeSolid(solid, change, match, world); });
    each(Thing::Kind::Foliage, match.map.foliage, [&](Foliage& foliage) {
        const Reshaping reshaping(change, foliage.box.bounds(), world);
        reshaping.followWith(match.inputEvents, foliage.id, foliage.box.center);
        foliage.box = reshaping.box(foliage.box);
    });
    each(Thing::Kind::Lamp, match.map.lamps, [&](Lamp& lamp) {
        const Vec3& place = lamp.position;
        const double ground = std::fmin(place.z, world.groundAt(place.x, place.y).value_or(place.z));
        lamp.position = Reshaping(change, {{place.x, place.y, ground}, place}, world).point(place);
        lamp.radius *= change.width;
        if (lamp.direction)
            lamp.direction = basisOf({change.turn, 0, 0})(*lamp.direction);
    });
    if (change.removed)
        std::erase_if(match.inputEvents, [&](const InputEvent& event) {
            return event.object() == thing.id
                && (event.as<LampSwitch>() != nullptr) == (thing.kind == Thing::Kind::Lamp);
        });
}

void changeUnit(Match& match, UnitIndex unit, const Change& change, const MatchContext& context)
{
    const auto set = [&](const char* field, double value) {
        applyUnitSetting(match, {unit, field, fmt::to_string(value)}, *context.world);
    };
    if (change.removed)
        return applyUnitSetting(match, {unit, "present", "false"}, *context.world);
    for (const auto& [field, amount] : {std::pair("east", change.east), std::pair("north", change.north),
             std::pair("yaw", change.turn), std::pair("turret", change.turret)}) {
        if (amount != 0)
            set(field, amount);
    }
    const Dims& dims = context.declaredStats(unit).body.dims;
    for (const auto& [field, size] : {std::pair("dims.length", dims.length), std::pair("dims.width", dims.width),
             std::pair("dims.turretLength", dims.turretLength), std::pair("dims.turretWidth", dims.turretWidth),
             std::pair("dims.barrel", dims.barrel)}) {
        if (change.width != 1 && size > 0)
            set(field, std::round(size * change.width * 1000) / 1000);
    }
    for (const auto& [field, size] :
        {std::pair("dims.hullHeight", dims.hullHeight), std::pair("dims.height", dims.height)}) {
        if (change.height != 1)
            set(field, std::round(size * change.height * 1000) / 1000);
    }
    if (change.viewRange)
        set("viewRange", *change.viewRange);
    if (change.camo)
        set("camo", *change.camo);
}

UnitIndex unitWithId(const Match& match, const std::string& id)
{
    const auto found = std::ranges::find(match.units, id, &Unit::id);
    return found == match.units.end() ? kNoUnit : static_cast<UnitIndex>(found - match.units.begin());
}

void addThing(Match& match, const Alterations::Addition& addition)
{
    const auto& [thing, place, plant, unit, yaw] = addition;
    const MapObject object{thing.id, 0, {}};
    const auto boxOf = [&](double up, const Vec3& size) {
        return Box::turned(addition.place + Vec3{0, 0, up}, size, basisOf({addition.yaw, 0, 0}));
    };
    if (thing.kind == Thing::Kind::Solid) // It reaches into the ground, so that no ray passes under it on a slope.
        match.map.solids.push_back({object, boxOf(1.5, {10, 1, 5}), {}, false, {}});
    else if (thing.kind == Thing::Kind::Foliage)
        match.map.foliage.push_back({object, plant, FoliageShape::Ellipsoid,
            plant == FoliageKind::Canopy ? boxOf(7, {6, 6, 8}) : boxOf(1.2, {7, 7, 6}), {}});
    else if (thing.kind == Thing::Kind::Lamp)
        match.map.lamps.push_back({object, place + Vec3{0, 0, 4}, 15, 1, {}, {}});
    else if (const UnitIndex index = unitWithId(match, thing.id); index != kNoUnit)
        match.tracks[index].samples = {PoseSample::of(0, {place, {yaw, 0, 0}, 0.0, 0.0, {}})};
}

void alterThings(Match& match, const MatchContext& context, const Alterations& alterations)
{
    for (const Alterations::Addition& addition : alterations.additions)
        addThing(match, addition);
    for (const auto& [thing, change] : alterations.changes) {
        if (thing.kind != Thing::Kind::Unit)
            changeObject(match, thing, change, *context.world);
        else if (const UnitIndex unit = unitWithId(match, thing.id); unit != kNoUnit)
            changeUnit(match, unit, change, context);
    }
}

/// Calls `visit(unit, index, value)` for those that the rules in force have, with that type.
void forEachVariable(const MatchContext& context, const Alterations& alterations, const auto& visit)
{
    for (const auto& [key, value] : alterations.variables) {
        const UnitIndex unit = key.first.empty() ? kNoUnit : unitWithId(*context.match, key.first);
        const auto index = context.program().indexOf(unit, key.second);
        if (index && (unit != kNoUnit || key.first.empty())
            && context.program().variablesOf(unit)[*index].fallback.index() == value.index())
            visit(unit, *index, value);
    }
}

/// Figures that the match sets in its course are numbered anew in another context.
void renumberStats(TickState& now, const MatchContext& context)
{
    for (UnitIndex unit = 0; unit < context.unitCount(); ++unit)
        now.unitStates[unit].stats = unit;
    const auto take = [&](Tick tick) {
        for (const StateChange& change : context.changes().on(tick)) {
            if (change.stats)
                now.unitStates[change.unit].stats = *change.stats;
        }
    };
    take(0);
    for (const InputEvent& event : between(context.match->inputEvents, 1, now.tick)) {
        if (event.as<SetVars>() != nullptr)
            take(event.tick);
    }
}

} // namespace

Alterations Alterations::ofTheMap() const
{
    Alterations part{changes, additions};
    std::erase_if(part.changes, [](const auto& entry) { return entry.first.kind == Thing::Kind::Unit; });
    std::erase_if(part.additions, [](const Addition& addition) { return addition.thing.kind == Thing::Kind::Unit; });
    return part;
}

Match alteredMatch(const MatchContext& context, const Alterations& alterations)
{
    Match match = *context.match;
    alterThings(match, context, alterations);
    forEachVariable(context, alterations, [&](UnitIndex unit, std::uint32_t index, const VarValue& value) {
        const std::string text = std::holds_alternative<std::string>(value) ? "\"" + std::get<std::string>(value) + "\""
            : std::holds_alternative<double>(value)                         ? fmt::to_string(std::get<double>(value))
                                                                            : valueWords(value);
        applyUnitSetting(
            match, {unit, "vars." + context.program().variablesOf(unit)[index].name, text}, *context.world);
    });
    return match;
}

MatchContext markedAltered(const MatchContext& context, const Alterations& alterations)
{
    Match match = alteredMatch(context, alterations);
    match.markAltered(editsWords(editsBetween(*context.match, match)));
    // The server's times of checks went with its claims.
    const auto rules = std::make_shared<Rules>(*context.rules);
    rules->spotting.schedule = ScheduleSource::Rules;
    embedRules(match, *rules);
    const MatchContext edited = contextOfEdited(context, std::move(match));
    return {edited.match, rules, edited.world};
}

MatchContext alterMoment(TickState& now, const MatchContext& context, const Alterations& alterations)
{
    forEachVariable(context, alterations, [&](UnitIndex unit, std::uint32_t index, const VarValue& value) {
        now.variables = now.variables->with(unit, index, value);
    });
    if (alterations.changes.empty() && alterations.additions.empty())
        return context;
    const auto match = std::make_shared<Match>();
    match->info = context.match->info;
    match->map = context.match->map;
    match->units = context.match->units;
    match->inputEvents = context.match->inputEvents;
    match->end = context.match->end;
    match->doubts = context.match->doubts;
    for (const UnitState& state : now.unitStates)
        match->tracks.push_back(state.placed ? Track{{PoseSample::of(0, state.pose)}} : Track{});
    alterThings(*match, context, alterations);
    for (UnitIndex unit = 0; unit < context.unitCount(); ++unit) {
        if (!alterations.touches({Thing::Kind::Unit, match->units[unit].id}))
            continue;
        UnitState& state = now.unitStates[unit];
        const auto pose = firstPoseOf(match->tracks[unit]);
        if (!pose || !state.placed)
            state.presence = pose ? Presence::Active : Presence::NotYet;
        state.placed = pose.has_value();
        state.pose = pose.value_or(state.pose);
    }
    const MatchContext altered(match, context.rules,
        alterations.ofTheMap().empty() ? context.world
                                       : std::make_shared<World>(match->map, match->inputEvents, context.world.get()));
    renumberStats(now, altered);
    return altered;
}

Bounds boundsOf(const Thing& thing, const MatchContext& context, const TickState& now)
{
    const Map& map = context.match->map;
    Bounds bounds;
    const auto add = [&](Thing::Kind kind, const auto& list, const auto& boundsOfOne) {
        for (std::size_t index = 0; kind == thing.kind && index < list.size(); ++index) {
            if (list[index].id == thing.id)
                bounds.add(boundsOfOne(list[index], index));
        }
    };
    const auto ofBox
        = [&](const auto& object, std::size_t index) { return context.world->boxOf(object, index, now.tick).bounds(); };
    add(Thing::Kind::Solid, map.solids,
        [&](const Solid& solid, std::size_t index) { return solid.mesh ? solid.bounds() : ofBox(solid, index); });
    add(Thing::Kind::Foliage, map.foliage, ofBox);
    add(Thing::Kind::Lamp, map.lamps,
        [](const Lamp& lamp, std::size_t) { return Bounds{lamp.position, lamp.position}.padded(0.5); });
    add(Thing::Kind::Unit, context.match->units, [&](const Unit&, std::size_t index) {
        const UnitState& state = now.unitStates[index];
        const Dims& dims = context.statsOf(state).body.dims;
        const Vec3 half = Vec3{1, 1, 0} * (std::max(dims.length, dims.width) / 2);
        return state.placed ? Bounds{state.pose.position - half, state.pose.position + half + Vec3{0, 0, dims.height}}
                            : Bounds{};
    });
    return bounds;
}

std::optional<std::pair<Thing, double>> objectOn(
    const Segment& ray, const MatchContext& context, Tick tick, double lampSize)
{
    const Map& map = context.match->map;
    std::optional<std::pair<Thing, double>> nearest;
    double limit = kInfinity;
    const auto meet = [&](Thing::Kind kind, const std::string& id, double share) {
        if (share < limit)
            nearest = {{kind, id}, limit = share};
    };
    // A lamp is small, and is taken even where something stands before it.
    for (const Lamp& lamp : map.lamps) {
        const auto span = Volume(Box::turned(lamp.position, Vec3{1, 1, 1} * lampSize)).crossing(ray);
        if (span && context.world->exists(lamp, tick))
            meet(Thing::Kind::Lamp, lamp.id, span->enter);
    }
    if (nearest)
        return nearest;
    for (const Channel channel : {Channel::Sight, Channel::Shell}) {
        const Trace trace
            = context.world->trace({.ray = ray, .tick = tick, .channel = channel, .ignoreEnclosing = true});
        if (trace.blocker && trace.blocker->kind == ObstacleKind::Terrain)
            limit = std::min(limit, trace.blocker->share);
        for (const auto& obstacle : {trace.blocker, trace.doubt}) {
            if (obstacle && obstacle->kind == ObstacleKind::Solid && obstacle->share > 0)
                meet(Thing::Kind::Solid, map.solids[obstacle->index].id, obstacle->share);
        }
        for (const FoliageCrossing& crossing : trace.foliage)
            meet(Thing::Kind::Foliage, map.foliage[crossing.index].id, crossing.span.enter);
    }
    return nearest;
}

} // namespace sightline
