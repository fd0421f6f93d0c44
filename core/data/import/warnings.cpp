#include "core/data/import/warnings.h"

#include <nlohmann/json.hpp>
#include <set>

namespace sightline {
namespace {

void warnOfUnits(const Match& match, const Rules& rules, std::vector<std::string>& warnings)
{
    std::vector<std::string> known;
    known.reserve(rules.equipment.size());
    for (const auto& [name, item] : rules.equipment)
        known.push_back(name);
    std::set<std::string> reported;
    for (const Unit& unit : match.units) {
        for (const std::string& name : unit.equipment) {
            if (!rules.equipment.contains(lowerAscii(name)) && reported.insert(name).second)
                warnings.push_back(
                    fmt::format("unit \"{}\" carries \"{}\", which the rules do not list, so it has no effect{}",
                        unit.label(), name, didYouMean(name, known)));
        }
        const auto others = nlohmann::json::parse(unit.extra.text, nullptr, false);
        for (const auto& [field, missing] : {std::pair("viewRange", !unit.viewRange), std::pair("camo", !unit.camo)}) {
            for (auto other = others.begin(); missing && others.is_object() && other != others.end(); ++other) {
                if (nearest(other.key(), {field}) && reported.insert(other.key()).second)
                    warnings.push_back(
                        fmt::format("unit \"{}\" has the field \"{}\", which no rule reads; did you mean \"{}\"?",
                            unit.label(), other.key(), field));
            }
        }
        if (const std::string mind = lowerAscii(unit.mind);
            !mind.empty() && mind != "guard" && mind != "countersniper" && reported.insert(mind).second)
            warnings.push_back(fmt::format(
                "unit \"{}\" has the mind \"{}\", which is neither guard nor countersniper, so it keeps no meters{}",
                unit.label(), unit.mind, didYouMean(mind, {"guard", "countersniper"})));
        double bonus = 0;
        for (const Equipment& item : rules.equipmentOf(unit))
            bonus += item.applies(true) ? item.viewRange : 0;
        const double viewRange = unit.viewRange.value_or(0) * (1 + bonus);
        if (!atMost(viewRange, rules.spotting.highestViewRange))
            warnings.push_back(fmt::format(
                "unit \"{}\" has a view range of {:.0f} m, over the {} m that the game reaches; it is still used",
                unit.label(), viewRange, rules.spotting.highestViewRange));
    }
}

void warnOfObjects(const Match& match, std::span<const InputEvent> toObjects, std::vector<std::string>& warnings)
{
    std::set<std::string_view> ids;
    const auto collect = [&](const auto& objects) {
        for (const MapObject& object : objects)
            ids.insert(object.id);
    };
    collect(match.map.solids);
    collect(match.map.foliage);
    collect(match.map.lamps);
    std::vector<std::string> missing;
    for (const InputEvent& inputEvent : toObjects) {
        if (const auto* remove = inputEvent.as<Remove>(); remove != nullptr && !ids.contains(remove->object))
            missing.push_back(remove->object);
        if (const auto* flick = inputEvent.as<LampSwitch>(); flick != nullptr && ids.insert(flick->lamp).second)
            warnings.push_back(
                fmt::format("the match switches the lamp \"{}\", which the map does not have", flick->lamp));
    }
    if (!missing.empty())
        warnings.push_back(fmt::format("the match removes {} that the map does not have, first \"{}\"",
            counted(missing.size(), "object"), missing.front()));
}

} // namespace

std::vector<std::string> warningsAbout(const Match& match, std::span<const InputEvent> toObjects, const Rules& rules)
{
    std::vector<std::string> warnings;
    if (!match.info.complete && match.warnings.empty())
        warnings.emplace_back("this match comes from a recording that was cut");
    warnOfUnits(match, rules, warnings);
    warnOfObjects(match, toObjects, warnings);
    return warnings;
}

} // namespace sightline
