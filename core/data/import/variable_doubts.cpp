#include "core/data/import/variable_doubts.h"

#include "core/data/match/variables.h"
#include "core/data/replay/resemblance.h"

namespace sightline {

namespace {

std::string_view tableOf(UnitIndex unit)
{
    return unit == kNoUnit ? "world" : "unit";
}

/// Why the value leaves a variable open, and which one; nothing if it does not.
std::optional<std::pair<Doubt, std::string>> doubtAbout(
    const std::string& name, const VarValue& value, UnitIndex unit, const Program& program)
{
    if (const auto index = program.indexOf(unit, name)) {
        const ValueType declared = program.variablesOf(unit)[*index].type;
        if (typeOf(value).value_or(declared) == declared)
            return std::nullopt;
        return std::pair(Doubt{"input",
                             fmt::format("the log gives the variable \"{}\" {}, where the rules declare {}", name,
                                 nameOf(*typeOf(value)), nameOf(declared)),
                             "give it one type in both"},
            name);
    }
    if (isBuiltInVariable(name, unit)) {
        if (!std::holds_alternative<std::monostate>(value) || name == "viewRange" || name == "camo")
            return std::nullopt;
        return std::pair(Doubt{"input", fmt::format("the log sets \"{}\" to null", name), "record its value"}, name);
    }
    const auto meant = variableMeantBy(name, unit, program);
    if (!meant)
        return std::nullopt;
    return std::pair(Doubt{"input", fmt::format("the variable \"{}\" is not read, and looks like \"{}\"", name, *meant),
                         fmt::format("write \"{}\", or declare it under [vars.{}]", *meant, tableOf(unit))},
        *meant);
}

Doubted doubtedBy(std::string_view builtIn)
{
    if (builtIn == kAmbientLight)
        return Doubted::Light;
    const bool ofBody = builtIn == "team" || builtIn == "dims" || builtIn == "spotters" || builtIn == "checkPoints";
    return ofBody ? Doubted::Unit : Doubted::Figures;
}

using SetTicks = std::map<std::pair<UnitIndex, std::string>, std::vector<Tick>>;

void touchBuiltIns(Doubt& doubt, const SetTicks& sets)
{
    std::set<std::tuple<Doubted, UnitIndex, Tick>> added;
    for (std::size_t index = 0, count = doubt.touches.size(); index < count; ++index) {
        const Touch touch = doubt.touches[index];
        if (touch.value != Doubted::Variables || !isBuiltInVariable(touch.name, touch.unit))
            continue;
        Tick until = 0;
        if (const auto ticks = sets.find({touch.unit, touch.name}); ticks != sets.end()) {
            const auto next = std::ranges::upper_bound(ticks->second, touch.from);
            until = next == ticks->second.end() ? 0 : *next;
        }
        if (added.emplace(doubtedBy(touch.name), touch.unit, until).second)
            doubt.touches.push_back({doubtedBy(touch.name), touch.unit, touch.from, until});
    }
}

} // namespace

std::optional<std::string> variableMeantBy(std::string_view name, UnitIndex unit, const Program& program)
{
    if (program.indexOf(unit, name) || isBuiltInVariable(name, unit))
        return std::nullopt;
    for (const Variable& variable : program.variablesOf(unit)) {
        if (resembles(name, variable.name))
            return variable.name;
    }
    const auto builtIn
        = unit == kNoUnit ? resembledAmong(name, {&kAmbientLight, 1}) : resembledAmong(name, kBuiltInVariables);
    return builtIn ? std::optional<std::string>(*builtIn) : std::nullopt;
}

void noteVariables(const Match& match, const Program& program, Doubts& doubts)
{
    SetTicks sets;
    std::set<std::pair<bool, std::string>> unlike; // Each name is weighed once.
    forEachAssignment(match, [&](Tick tick, UnitIndex unit, const Vars& vars) {
        for (const auto& [name, value] : vars) {
            if (unlike.contains({unit == kNoUnit, name}))
                continue;
            auto open = doubtAbout(name, value, unit, program);
            if (open && (open->second == name || !vars.contains(open->second))) {
                open->first.touches = {{.value = Doubted::Variables, .unit = unit, .from = tick, .name = open->second}};
                addDoubt(doubts, std::move(open->first));
            } else if (isBuiltInVariable(name, unit)) {
                sets[{unit, name}].push_back(tick);
            } else if (!open && !program.indexOf(unit, name)) {
                unlike.emplace(unit == kNoUnit, name);
            }
        }
    });
    for (Doubt& doubt : doubts)
        touchBuiltIns(doubt, sets);
}

std::vector<std::string> idleVariables(
    const Match& match, const Program& program, const std::vector<std::string_view>& readBySystem)
{
    std::array<std::set<std::string>, 2> logged;
    forEachAssignment(match, [&](Tick, UnitIndex unit, const Vars& vars) {
        for (const auto& entry : vars)
            logged[unit == kNoUnit ? 1 : 0].insert(entry.first);
    });
    std::vector<std::string> remarks;
    for (const UnitIndex owner : {UnitIndex{0}, kNoUnit}) {
        const std::set<std::string>& names = logged[owner == kNoUnit ? 1 : 0];
        for (const std::string& name : names) {
            if (!program.indexOf(owner, name) && !isBuiltInVariable(name, owner)
                && !variableMeantBy(name, owner, program))
                remarks.push_back(
                    fmt::format("no rule reads the {} variable \"{}\", which the log sets", tableOf(owner), name));
        }
        for (const Variable& variable : program.variablesOf(owner)) {
            if (std::ranges::count(readBySystem, variable.name) > 0)
                continue;
            if (!variable.read)
                remarks.push_back(fmt::format(
                    "no rule reads the {} variable \"{}\", which the rules declare", tableOf(owner), variable.name));
            if (!names.contains(variable.name))
                remarks.push_back(fmt::format("the log never sets the {} variable \"{}\", so it is always {}",
                    tableOf(owner), variable.name, valueWords(variable.fallback)));
        }
    }
    return remarks;
}

} // namespace sightline
