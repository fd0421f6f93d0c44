#include "core/data/match/variables.h"

#include <fmt/ranges.h>

namespace sightline {

namespace {

void overlayDims(StatedDims& dims, const StatedDims& given)
{
    for (const auto size : {&StatedDims::length, &StatedDims::width, &StatedDims::hullHeight, &StatedDims::height,
             &StatedDims::turretLength, &StatedDims::turretWidth, &StatedDims::barrel})
        dims.*size = given.*size ? given.*size : dims.*size;
    // A hull that was stated for the old height could stand taller than the new one.
    if (given.height && !given.hullHeight)
        dims.hullHeight.reset();
}

struct ValueSpeller {
    std::string operator()(std::monostate /*unknown*/) const { return "unknown"; }
    std::string operator()(double number) const { return fmt::format("{:.6g}", number); }
    std::string operator()(bool flag) const { return flag ? "true" : "false"; }
    std::string operator()(const std::string& word) const { return word; }
    std::string operator()(const std::vector<Vec3>& points) const
    {
        return points.empty() ? "the rules' points" : counted(points.size(), "point");
    }
    std::string operator()(const std::vector<std::string>& items) const
    {
        return items.empty() ? "none" : fmt::to_string(fmt::join(items, ", "));
    }
    std::string operator()(const StatedDims& dims) const
    {
        return dims.height ? fmt::format("{:g} m high", *dims.height) : "other sizes";
    }
};

} // namespace

bool isBuiltInVariable(std::string_view name, UnitIndex unit)
{
    return unit == kNoUnit ? name == kAmbientLight : std::ranges::count(kBuiltInVariables, name) > 0;
}

void assignBuiltIn(Unit& unit, std::string_view name, const VarValue& value)
{
    const auto* number = std::get_if<double>(&value);
    if (name == "viewRange" || name == "camo") {
        (name == "camo" ? unit.camo : unit.viewRange) = number != nullptr ? std::optional(*number) : std::nullopt;
        std::erase(unit.assumed, name);
    } else if (number != nullptr && name == "alertness") {
        unit.alertness = *number;
    } else if (number != nullptr) {
        (name == "radarRange" ? unit.radarRange : unit.sonarRange) = *number;
    } else if (const auto* team = std::get_if<std::string>(&value)) {
        unit.team = *team;
    } else if (const auto* items = std::get_if<std::vector<std::string>>(&value)) {
        unit.equipment = *items;
    } else if (const auto* points = std::get_if<std::vector<Vec3>>(&value)) {
        (name == "spotters" ? unit.spotters : unit.checkPoints) = *points;
    } else if (const auto* dims = std::get_if<StatedDims>(&value)) {
        overlayDims(unit.dims, *dims);
    }
}

void forEachAssignment(const Match& match, const std::function<void(Tick, UnitIndex, const Vars&)>& visit)
{
    if (!match.info.vars.empty())
        visit(0, kNoUnit, match.info.vars);
    for (UnitIndex unit = 0; unit < match.units.size(); ++unit) {
        if (!match.units[unit].vars.empty())
            visit(0, unit, match.units[unit].vars);
    }
    for (const InputEvent& inputEvent : match.inputEvents) {
        if (const auto* set = inputEvent.as<SetVars>())
            visit(inputEvent.tick, set->unit, set->vars);
    }
}

std::vector<std::string> teamNamesOf(const Match& match)
{
    std::vector<std::string> names;
    const auto add = [&](const std::string& name) {
        if (std::ranges::find(names, name) == names.end())
            names.push_back(name);
    };
    for (const Unit& unit : match.units)
        add(unit.team);
    forEachAssignment(match, [&](Tick, UnitIndex unit, const Vars& vars) {
        const auto team = vars.find("team");
        if (unit != kNoUnit && team != vars.end() && std::holds_alternative<std::string>(team->second))
            add(std::get<std::string>(team->second));
    });
    return names;
}

std::string valueWords(const VarValue& value)
{
    return std::visit(ValueSpeller{}, value);
}

} // namespace sightline
