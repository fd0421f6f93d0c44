#include "core/tools/edits/match_edit.h"

#include "core/world/words/phrases.h"

namespace sightline {
namespace {

bool isSameBox(const Box& one, const Box& other)
{
    return one.center == other.center && one.axes == other.axes;
}

bool isSameObject(const TerrainTile& one, const TerrainTile& other)
{
    const auto same
        = [](double left, double right) { return left == right || (std::isnan(left) && std::isnan(right)); };
    return std::tie(one.origin, one.cell, one.water, one.heights->columns)
        == std::tie(other.origin, other.cell, other.water, other.heights->columns)
        && (one.heights == other.heights || std::ranges::equal(one.heights->values, other.heights->values, same));
}

bool isSameObject(const Solid& one, const Solid& other)
{
    const bool sameShape = one.mesh && other.mesh ? one.mesh == other.mesh
            || (one.mesh->vertices == other.mesh->vertices && one.mesh->triangles == other.mesh->triangles)
                                                  : one.mesh == other.mesh && isSameBox(one.box, other.box);
    return sameShape
        && std::tie(one.approximate, one.blocks.bits, one.tags)
        == std::tie(other.approximate, other.blocks.bits, other.tags);
}

bool isSameObject(const Foliage& one, const Foliage& other)
{
    return isSameBox(one.box, other.box)
        && std::tie(one.kind, one.shape, one.camo, one.tags, one.approximate)
        == std::tie(other.kind, other.shape, other.camo, other.tags, other.approximate);
}

bool isSameObject(const Lamp& one, const Lamp& other)
{
    return std::tie(one.position, one.radius, one.intensity, one.direction, one.cone)
        == std::tie(other.position, other.radius, other.intensity, other.direction, other.cone);
}

bool isSameObject(const Zone& one, const Zone& other)
{
    return isSameBox(one.box, other.box) && one.perch == other.perch;
}

template <class Object>
Bounds boundsOfObject(const Object& object)
{
    if constexpr (std::is_same_v<Object, Lamp>)
        return Bounds{object.position, object.position}.padded(object.radius);
    else if constexpr (requires { object.bounds(); })
        return object.bounds();
    else
        return object.box.bounds();
}

/// What became of all that has one id.
struct Fate {
    Bounds before;
    Bounds after;
    bool ofGround = false;

    const char* verb() const
    {
        constexpr double kNoticeable = 0.005;
        if (before.empty() || after.empty())
            return before.empty() ? "adding" : "removing";
        if (!ofGround && groundDistance(before.center(), after.center()) > kNoticeable)
            return "moving";
        return "changing";
    }
};

using Fates = std::map<std::string, Fate>;

template <class Object>
void addFates(const std::vector<Object>& from, const std::vector<Object>& to, Fates& fates)
{
    std::map<std::string_view, std::array<std::vector<const Object*>, 2>> byId;
    for (const Object& object : from)
        byId[object.id][0].push_back(&object);
    for (const Object& object : to)
        byId[object.id][1].push_back(&object);
    const auto same = [](const Object* one, const Object* other) {
        return one->appears == other->appears && isSameObject(*one, *other);
    };
    for (const auto& [id, sides] : byId) {
        if (std::is_permutation(sides[0].begin(), sides[0].end(), sides[1].begin(), sides[1].end(), same))
            continue;
        Fate& fate = fates[std::string(id)];
        fate.ofGround = fate.ofGround || std::is_same_v<Object, TerrainTile>;
        for (const Object* object : sides[0])
            fate.before.add(boundsOfObject(*object));
        for (const Object* object : sides[1])
            fate.after.add(boundsOfObject(*object));
    }
}

/// For each object, what happens to it, as text that can be compared.
std::map<std::string, std::string> historiesOf(const Match& match)
{
    std::map<std::string, std::string> histories;
    for (const InputEvent& event : match.inputEvents) {
        if (event.object().empty())
            continue;
        std::string& history = histories[std::string(event.object())]
            += fmt::format("|{} {}", event.type(), event.tick);
        if (const auto* move = event.as<Move>()) {
            const Vec3 center = move->center.value_or(Vec3{});
            history += fmt::format(" {} {} {} {}", center.x, center.y, center.z, move->yaw.value_or(kInfinity));
        } else if (const auto* flick = event.as<LampSwitch>()) {
            history += flick->on ? " on" : " off";
        }
    }
    return histories;
}

Fates fatesBetween(const Match& from, const Match& to)
{
    Fates fates;
    forEachObjectList([&](const auto& before, const auto& after) { addFates(before, after, fates); }, from.map, to.map);
    const auto before = historiesOf(from);
    const auto after = historiesOf(to);
    std::map<std::string, std::string> differing;
    std::ranges::set_symmetric_difference(before, after, std::inserter(differing, differing.end()));
    const auto isNeverThere = [](const auto& histories, const std::string& id) {
        return histories.contains(id) && histories.at(id) == "|remove 0";
    };
    for (const auto& [id, history] : differing) {
        Fate& fate = fates.try_emplace(id, Fate{{{}, {}}, {{}, {}}}).first->second;
        if (isNeverThere(after, id))
            fate.after = {};
        else if (isNeverThere(before, id) && !fate.after.empty())
            fate.before = {};
    }
    return fates;
}

std::string settingWords(const UnitSetting& setting, const Match& match)
{
    const auto& [unit, field, value] = setting;
    const std::string who = unit == kNoUnit ? "the world" : match.units[unit].label();
    const double amount = parseNumber(value).value_or(0);
    if (field == "present")
        return (value == "true" ? "adding " : "removing ") + who;
    if (field == "east" || field == "north")
        return fmt::format("moving {} {} {}", who, metres(std::abs(amount)),
            amount > 0            ? field.c_str()
                : field == "east" ? "west"
                                  : "south");
    if (field == "yaw" || field == "turret")
        return fmt::format("turning {}{} by {}°", field == "turret" ? "the turret of " : "", who, value);
    return fmt::format("setting {} of {} to {}", field, who, value.empty() ? "nothing" : value);
}

bool hasSameGround(const Match& one, const Match& other)
{
    Fates fates;
    addFates(one.map.terrain, other.map.terrain, fates);
    return fates.empty();
}

/// Figures that were typical of a unit's old class become typical of its new one.
void refillTypicalFigures(Match& match, const MatchContext& before)
{
    for (UnitIndex index = 0; index < before.unitCount(); ++index) {
        Unit& unit = match.units[index];
        if (unit.unitClass == before.match->units[index].unitClass)
            continue;
        const ClassRules& typical = before.rules->classes[unit.unitClass];
        if (unit.assumes("viewRange"))
            unit.viewRange = typical.typicalViewRange;
        if (unit.assumes("camo"))
            unit.camo = typical.typicalCamo;
    }
}

/// The first tick on which the unit's way leads through each solid of that world.
std::map<std::uint32_t, Tick> solidsOnTheWay(const Track& track, double height, const World& world)
{
    std::map<std::uint32_t, Tick> met;
    const Vec3 up{0, 0, height};
    std::optional<Vec3> last;
    Trace trace;
    for (const PoseSample& sample : track.samples) {
        const auto place = sample.absent() ? std::nullopt : std::optional(sample.pose().position + up);
        if (place) {
            const Vec3 from = last && !sample.spawned() && *last != *place ? *last : *place - up / 4;
            world.trace({.ray = {from, *place}, .tick = sample.tick, .channel = Channel::Shell}, trace);
            for (const auto& obstacle : {trace.blocker, trace.doubt}) {
                if (obstacle && obstacle->kind == ObstacleKind::Solid)
                    met.try_emplace(obstacle->index, sample.tick);
            }
        }
        last = place;
    }
    return met;
}

} // namespace

std::vector<MatchEdit> editsBetween(const Match& from, const Match& to)
{
    std::vector<MatchEdit> edits;
    if (&from == &to)
        return edits;
    for (const auto& [id, fate] : fatesBetween(from, to))
        edits.push_back({id, fmt::format("{} {}", fate.verb(), id), {}, fate.ofGround});
    for (std::size_t index = 0; index <= from.units.size(); ++index) {
        for (const UnitSetting& setting :
            settingsBetween(from, to, index < from.units.size() ? static_cast<UnitIndex>(index) : kNoUnit))
            edits.push_back({setting.key(to), settingWords(setting, to), setting});
    }
    return edits;
}

std::string editsWords(std::span<const MatchEdit> edits)
{
    constexpr std::size_t kMostNamed = 2;
    std::vector<std::string> words;
    std::ranges::transform(edits, std::back_inserter(words), &MatchEdit::words);
    return edits.size() > kMostNamed ? counted(edits.size(), "edit") : listed(words);
}

MatchContext contextOfEdited(const MatchContext& from, Match edited)
{
    refillTypicalFigures(edited, from);
    const auto match = std::make_shared<const Match>(std::move(edited));
    const std::vector<MatchEdit> edits = editsBetween(*from.match, *match);
    const auto inOrder = [](const auto& one, const auto& other) {
        return std::ranges::equal(one, other, {}, &MapObject::id, &MapObject::id);
    };
    // Rays name objects by their places in the lists.
    bool sameMap = std::ranges::all_of(edits, [](const MatchEdit& edit) { return edit.setting.has_value(); });
    forEachObjectList([&](const auto& one, const auto& other) { sameMap = sameMap && inOrder(one, other); },
        from.match->map, match->map);
    if (!sameMap)
        return {match, from.rules, std::make_shared<World>(match->map, match->inputEvents, from.world.get())};
    // Runs that share one world take each other's guns and rays, which holds only for these two figures.
    const bool onlyFigures = std::ranges::all_of(edits, [&](const MatchEdit& edit) {
        return (edit.setting->field == "viewRange" || edit.setting->field == "camo")
            && from.match->units[edit.setting->unit].vars.empty();
    }) && std::ranges::none_of(from.match->inputEvents, [](const InputEvent& event) {
        return event.as<SetVars>() != nullptr;
    });
    return {match, from.rules, onlyFigures ? from.world : std::make_shared<World>(*from.world)};
}

void keepUnitsOnGround(Match& match, const MatchContext& before)
{
    if (hasSameGround(match, *before.match))
        return;
    Map land;
    land.terrain = match.map.terrain;
    const World after(land, match.inputEvents, before.world.get());
    for (UnitIndex unit = 0; unit < match.units.size(); ++unit) {
        if (match.units[unit].unitClass == UnitClass::Aircraft || match.units[unit].unitClass == UnitClass::Ship)
            continue;
        changePoses(match.tracks[unit], [&](Pose& pose, Tick tick) {
            const auto groundOf = [&](const World& world) {
                return world.groundAt(pose.position.x, pose.position.y, tick).value_or(std::nan(""));
            };
            const double rise = groundOf(after) - groundOf(*before.world);
            pose.position.z += std::isnan(rise) ? 0 : rise;
        });
    }
}

MatchContext withEdits(const MatchContext& from, const Match& to, std::span<const MatchEdit> edits)
{
    Match match = *from.match;
    std::set<std::string, std::less<>> ids;
    for (const MatchEdit& edit : edits) {
        if (!edit.setting) {
            ids.insert(edit.key);
        } else if (const UnitIndex unit = edit.setting->unit;
            edit.setting->field == "present" && edit.setting->value == "true") {
            match.units[unit] = to.units[unit];
            match.tracks[unit] = to.tracks[unit];
        } else {
            applyUnitSetting(match, *edit.setting, *from.world);
        }
    }
    match.deleteObjects(ids);
    forEachObjectList(
        [&](auto& own, const auto& edited) {
            std::ranges::copy_if(
                edited, std::back_inserter(own), [&](const MapObject& object) { return ids.contains(object.id); });
        },
        match.map, to.map);
    // The cells of grid sight count from the first tile.
    if (const auto first = to.map.terrain.empty()
            ? match.map.terrain.end()
            : std::ranges::find(match.map.terrain, to.map.terrain.front().id, &MapObject::id);
        first != match.map.terrain.end())
        std::rotate(match.map.terrain.begin(), first, first + 1);
    std::ranges::copy_if(to.inputEvents, std::back_inserter(match.inputEvents),
        [&](const InputEvent& event) { return ids.contains(event.object()); });
    std::ranges::stable_sort(match.inputEvents, {}, &InputEvent::tick);
    keepUnitsOnGround(match, from);
    return contextOfEdited(from, std::move(match));
}

MatchContext withRoomFor(const MatchContext& context, std::span<const Unit> units)
{
    std::shared_ptr<Match> match;
    for (const Unit& unit : units) {
        if (std::ranges::count((match ? *match : *context.match).units, unit.id, &Unit::id) > 0)
            continue;
        match = match ? match : std::make_shared<Match>(*context.match);
        match->addUnit(unit);
    }
    return match ? MatchContext(match, context.rules, std::make_shared<World>(*context.world)) : context;
}

std::vector<std::string> pathsThroughSolids(
    const MatchContext& from, const MatchContext& to, std::span<const MatchEdit> edits)
{
    std::set<std::string_view> ids;
    for (const MatchEdit& edit : edits)
        ids.insert(edit.key);
    const auto editedSolidsOf = [&](const Match& match) {
        Map map;
        std::ranges::copy_if(match.map.solids, std::back_inserter(map.solids),
            [&](const Solid& solid) { return ids.contains(solid.id); });
        return map;
    };
    const Map before = editedSolidsOf(*from.match);
    const Map after = editedSolidsOf(*to.match);
    if (after.empty())
        return {};
    const World oldWorld(before, from.match->inputEvents);
    const World newWorld(after, to.match->inputEvents);
    std::map<std::string, std::vector<std::pair<Tick, UnitIndex>>> crossings;
    for (UnitIndex unit = 0; unit < to.unitCount(); ++unit) {
        const double height = 0.4 * to.declaredStats(unit).body.dims.height;
        std::set<std::string> already;
        for (const auto& [solid, tick] : solidsOnTheWay(from.match->tracks[unit], height, oldWorld))
            already.insert(before.solids[solid].id);
        for (const auto& [solid, tick] : solidsOnTheWay(to.match->tracks[unit], height, newWorld)) {
            if (!already.contains(after.solids[solid].id))
                crossings[after.solids[solid].id].emplace_back(tick, unit);
        }
    }
    std::vector<std::string> sentences;
    for (const auto& [id, units] : crossings) {
        const auto [tick, unit] = std::ranges::min(units);
        sentences.push_back(
            fmt::format("The recorded path of {} runs through {} by {}{}, which could not have happened under B.",
                to.label(unit), id, to.clock().format(tick),
                units.size() > 1 ? fmt::format(", as {} of {}", units.size() == 2 ? "does that" : "do those",
                                       counted(units.size() - 1, "other unit"))
                                 : ""));
    }
    return sentences;
}

} // namespace sightline
