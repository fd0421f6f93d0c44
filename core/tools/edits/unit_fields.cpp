#include "core/tools/edits/unit_fields.h"

#include "core/data/match/variables.h"
#include "core/data/replay/fields.h"
#include "core/foundation/math/angles.h"
#include "core/tools/ground/floor.h"

#include <fmt/ranges.h>

namespace sightline {
namespace {

constexpr std::string_view kOfUnit = "unit.";
constexpr std::string_view kOfWorld = "world.vars.";
constexpr std::string_view kVars = "vars.";
constexpr std::string_view kNotKnown = "unknown";
constexpr std::array<std::string_view, 5> kPathFields{"east", "north", "yaw", "turret", "present"};

double numberOfField(std::string_view field, std::string_view text, Quantity quantity)
{
    const auto number = parseDecimal(text);
    if (!number)
        refuse("{} is \"{}\" but must be a number", field, text);
    checkQuantity(field, *number, quantity);
    return *number;
}

bool flagOfField(std::string_view field, std::string_view text)
{
    if (!equalsIgnoringCase(text, "true") && !equalsIgnoringCase(text, "false"))
        refuse("{} is \"{}\" but must be true or false", field, text);
    return equalsIgnoringCase(text, "true");
}

/// A field of a unit's record, as text.
struct UnitField {
    std::string_view name;
    std::function<std::string(const Unit&)> get;
    std::function<void(Unit&, std::string_view)> set;
};

UnitField figureField(std::string_view name, Quantity quantity, auto of)
{
    return {name, [of](const Unit& unit) { return of(unit) ? fmt::to_string(*of(unit)) : std::string(kNotKnown); },
        [=](Unit& unit, std::string_view text) {
            of(unit) = text == kNotKnown ? std::nullopt : std::optional(numberOfField(name, text, quantity));
            std::erase(unit.assumed, name);
        }};
}

const std::vector<UnitField>& unitFields()
{
    using enum Quantity;
    static const std::vector<UnitField> fields{
        figureField("viewRange", Length, [](auto& unit) -> auto& { return unit.viewRange; }),
        figureField("camo", Fraction, [](auto& unit) -> auto& { return unit.camo; }),
        figureField("camoMoving", Fraction, [](auto& unit) -> auto& { return unit.camoMoving; }),
        figureField("camoFiring", Fraction, [](auto& unit) -> auto& { return unit.camoFiring; }),
        figureField("radarRange", Length, [](auto& unit) -> auto& { return unit.radarRange; }),
        figureField("sonarRange", Length, [](auto& unit) -> auto& { return unit.sonarRange; }),
        figureField("weapon.penalty", Fraction, [](auto& unit) -> auto& { return unit.weapon.penalty; }),
        figureField("dims.length", Length, [](auto& unit) -> auto& { return unit.dims.length; }),
        figureField("dims.width", Length, [](auto& unit) -> auto& { return unit.dims.width; }),
        figureField("dims.height", Length, [](auto& unit) -> auto& { return unit.dims.height; }),
        figureField("dims.hullHeight", Length, [](auto& unit) -> auto& { return unit.dims.hullHeight; }),
        figureField("dims.turretLength", Length, [](auto& unit) -> auto& { return unit.dims.turretLength; }),
        figureField("dims.turretWidth", Length, [](auto& unit) -> auto& { return unit.dims.turretWidth; }),
        figureField("dims.barrel", Length, [](auto& unit) -> auto& { return unit.dims.barrel; }),
        {"alertness", [](const Unit& unit) { return fmt::to_string(unit.alertness); },
            [](Unit& unit, std::string_view text) { unit.alertness = numberOfField("alertness", text, NonNegative); }},
        {"class", [](const Unit& unit) { return std::string(nameOf(unit.unitClass)); },
            [](Unit& unit, std::string_view text) { unit.unitClass = parseName<UnitClass>(text, "class"); }},
        {"equipment", [](const Unit& unit) { return fmt::to_string(fmt::join(unit.equipment, ",")); },
            [](Unit& unit, std::string_view text) { unit.equipment = split(text, ",;+[]\""); }},
        {"ai", [](const Unit& unit) { return fmt::to_string(unit.ai); },
            [](Unit& unit, std::string_view text) { unit.ai = flagOfField("ai", text); }},
        {"mind", [](const Unit& unit) { return unit.mind.empty() ? "none" : unit.mind; },
            [](Unit& unit, std::string_view text) {
                if (!hasTag({"none", "guard", "countersniper"}, text))
                    refuse("mind is \"{}\" but must be none, guard or countersniper", text);
                unit.mind = equalsIgnoringCase(text, "none") ? "" : lowerAscii(text);
            }}};
    return fields;
}

std::vector<std::string> unitFieldNames()
{
    std::vector<std::string> names(kPathFields.begin(), kPathFields.end());
    for (const UnitField& field : unitFields())
        names.emplace_back(field.name);
    return names;
}

/// Rule keys have underscores where a log's fields have capitals, and either is meant.
std::optional<std::string> fieldSpelt(std::string typed)
{
    if (typed.starts_with(kVars) && typed.size() > kVars.size())
        return typed;
    std::erase_if(typed, [](char letter) { return letter == '_' || letter == '-'; });
    for (const std::string& name : unitFieldNames()) {
        if (equalsIgnoringCase(name, typed))
            return name;
    }
    return std::nullopt;
}

VarValue variableIn(std::string_view text)
{
    if (const auto number = parseDecimal(text))
        return *number;
    if (equalsIgnoringCase(text, "true") || equalsIgnoringCase(text, "false"))
        return equalsIgnoringCase(text, "true");
    return std::string(
        text.size() > 1 && text.front() == '"' && text.back() == '"' ? text.substr(1, text.size() - 2) : text);
}

std::string variableText(const VarValue& value)
{
    if (const auto* word = std::get_if<std::string>(&value))
        return variableIn(*word) == value ? *word : "\"" + *word + "\"";
    return std::holds_alternative<double>(value) ? fmt::to_string(std::get<double>(value)) : valueWords(value);
}

void dropAssignments(Match& match, UnitIndex unit, const std::string& name)
{
    (unit == kNoUnit ? match.info.vars : match.units[unit].vars).erase(name);
    for (InputEvent& event : match.inputEvents) {
        if (auto* set = std::get_if<SetVars>(&event.what); set != nullptr && set->unit == unit)
            set->vars.erase(name);
    }
}

void takeOut(Match& match, UnitIndex unit)
{
    match.tracks[unit] = {};
    std::erase_if(match.inputEvents, [&](const InputEvent& event) {
        return std::visit(
            [&](const auto& what) {
                if constexpr (requires { what.unit; })
                    return what.unit == unit;
                return false;
            },
            event.what);
    });
}

void changePath(Match& match, const UnitSetting& setting, const World& ground)
{
    const std::string& field = setting.field;
    if (field == "present")
        return flagOfField(field, setting.value) ? void() : takeOut(match, setting.unit);
    const double amount = numberOfField(field, setting.value, Quantity::Level);
    const Vec3 offset{field == "east" ? amount : 0, field == "north" ? amount : 0, 0};
    const auto slid
        = [&](const Vec3& place, Tick tick) { return slidOver(ground, place, offset, tick).value_or(place + offset); };
    changePoses(match.tracks[setting.unit], [&](Pose& pose, Tick tick) {
        pose.position = slid(pose.position, tick);
        if (field == "turret")
            pose.turret = turnBetween(0, pose.turret.value_or(0) + amount);
        if (field == "yaw")
            pose.hull.yaw = compassAngle(pose.hull.yaw + amount);
        if (field == "yaw" && pose.look)
            pose.look->bearing = compassAngle(pose.look->bearing + amount);
    });
    for (InputEvent& event : match.inputEvents) {
        if (auto* fire = std::get_if<Fire>(&event.what); fire != nullptr && fire->unit == setting.unit && fire->origin)
            fire->origin = slid(*fire->origin, event.tick);
    }
}

void addPathSettings(const Track& from, const Track& to, UnitIndex unit, std::vector<UnitSetting>& settings)
{
    const auto before = firstPoseOf(from);
    const auto after = firstPoseOf(to);
    if (before.has_value() != after.has_value())
        settings.push_back({unit, "present", fmt::to_string(after.has_value())});
    if (!before || !after)
        return;
    const std::array amounts{after->position.x - before->position.x, after->position.y - before->position.y,
        turnBetween(before->hull.yaw, after->hull.yaw),
        turnBetween(before->turret.value_or(0), after->turret.value_or(0))};
    for (std::size_t index = 0; index < amounts.size(); ++index) {
        if (const double amount = std::round(amounts[index] * 1000) / 1000; amount != 0)
            settings.push_back({unit, std::string(kPathFields[index]), fmt::to_string(amount)});
    }
}

/// The names to which `set` records give values in the course of the match.
std::set<std::string> namesAssigned(const Match& match, UnitIndex unit)
{
    std::set<std::string> names;
    for (const InputEvent& event : match.inputEvents) {
        if (const auto* set = event.as<SetVars>(); set != nullptr && set->unit == unit)
            std::ranges::transform(
                set->vars, std::inserter(names, names.end()), [](const auto& entry) { return entry.first; });
    }
    return names;
}

} // namespace

std::string UnitSetting::key(const Match& match) const
{
    return unit == kNoUnit ? "world." + field : fmt::format("{}{}.{}", kOfUnit, match.units[unit].id, field);
}

bool isUnitSetting(std::string_view text)
{
    const std::string key = lowerAscii(trimmed(text));
    return key.starts_with(kOfUnit) || key.starts_with(kOfWorld);
}

UnitSetting UnitSetting::parse(std::string_view text, const Match& match)
{
    const std::size_t equals = text.rfind('=');
    const std::string_view key = trimmed(text.substr(0, equals));
    if (equals == std::string_view::npos || std::ranges::count(key, '.') < 2)
        refuse("write it as unit.ID.FIELD=VALUE, such as unit.u3.viewRange=420");
    const std::string value(trimmed(text.substr(equals + 1)));
    if (lowerAscii(key).starts_with(kOfWorld))
        return {kNoUnit, std::string(kVars).append(key.substr(kOfWorld.size())), value};
    // An id may have stops in it, and so may a field.
    for (std::size_t stop = key.find('.', kOfUnit.size()); stop != std::string_view::npos;
        stop = key.find('.', stop + 1)) {
        if (const auto field = fieldSpelt(std::string(key.substr(stop + 1))))
            return {match.findWholeName(key.substr(kOfUnit.size(), stop - kOfUnit.size())), *field, value};
    }
    const std::string_view typed = key.substr(key.rfind('.') + 1);
    const std::string hint = didYouMean(typed, unitFieldNames());
    refuse("a unit has no field \"{}\" to set{}", typed,
        hint.empty() ? "; it has vars.NAME, " + listed(unitFieldNames()) : hint);
}

std::string fieldsOf(const Unit& unit)
{
    std::string text;
    for (const UnitField& field : unitFields())
        text += field.get(unit) + "|";
    for (const auto& [name, value] : unit.vars)
        text += name + "=" + variableText(value) + "|";
    return text;
}

std::optional<Pose> firstPoseOf(const Track& track)
{
    const auto first = std::ranges::find(track.samples, false, &PoseSample::absent);
    return first == track.samples.end() ? std::nullopt : std::optional(first->pose());
}

void changePoses(Track& track, const std::function<void(Pose&, Tick)>& change)
{
    for (PoseSample& sample : track.samples) {
        if (sample.absent())
            continue;
        Pose pose = sample.pose();
        change(pose, sample.tick);
        const PoseSample changed = PoseSample::of(sample.tick, pose);
        sample.millimetres = changed.millimetres;
        sample.millidegrees = changed.millidegrees;
        sample.flags |= changed.flags;
    }
}

void applyUnitSetting(Match& match, const UnitSetting& setting, const World& ground)
{
    const auto& [unit, field, value] = setting;
    if (field.starts_with(kVars)) {
        const std::string name = field.substr(kVars.size());
        dropAssignments(match, unit, name);
        (unit == kNoUnit ? match.info.vars : match.units[unit].vars)[name] = variableIn(value);
    } else if (std::ranges::count(kPathFields, field) > 0) {
        changePath(match, setting, ground);
    } else {
        std::ranges::find(unitFields(), field, &UnitField::name)->set(match.units[unit], value);
        checkRecord(match.units[unit]);
        if (isBuiltInVariable(field, unit))
            dropAssignments(match, unit, field);
    }
}

std::vector<UnitSetting> settingsBetween(const Match& from, const Match& to, UnitIndex unit)
{
    std::vector<UnitSetting> settings;
    // A value that is held for the whole match is an edit even if the match began with it.
    std::set<std::string> held = namesAssigned(from, unit);
    for (const std::string& name : held.empty() ? std::set<std::string>{} : namesAssigned(to, unit))
        held.erase(name);
    if (unit != kNoUnit) {
        addPathSettings(from.tracks[unit], to.tracks[unit], unit, settings);
        if (!settings.empty() && settings.front().field == "present")
            return settings;
        const Unit& before = from.units[unit];
        const Unit& after = to.units[unit];
        for (const auto& [name, get, set] : unitFields()) {
            // Typical figures follow the rules, and so are told among those.
            const bool typical = before.assumes(name) && after.assumes(name);
            if ((get(before) != get(after) && !typical) || held.contains(std::string(name)))
                settings.push_back({unit, std::string(name), get(after)});
        }
    }
    const Vars& before = unit == kNoUnit ? from.info.vars : from.units[unit].vars;
    for (const auto& [name, value] : unit == kNoUnit ? to.info.vars : to.units[unit].vars) {
        if (!before.contains(name) || before.at(name) != value || held.contains(name))
            settings.push_back({unit, std::string(kVars) + name, variableText(value)});
    }
    return settings;
}

} // namespace sightline
