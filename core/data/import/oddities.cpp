#include "core/data/import/oddities.h"

#include "core/data/replay/misspellings.h"
#include "core/data/replay/resemblance.h"
#include "core/data/rules/rule_file.h"
#include "core/foundation/text.h"

#include <set>

namespace sightline {
namespace {

/// An item that some preset has and these rules lack was left out on purpose.
bool isInAnyPreset(const std::string& item)
{
    static const std::set items = [] {
        std::set<std::string> all;
        for (const std::string& preset : presetNames()) {
            for (const auto& entry : loadRules(preset).equipment)
                all.insert(entry.first);
        }
        return all;
    }();
    return items.contains(item);
}

void noteEquipment(const Match& match, const Rules& rules, Doubts& doubts)
{
    std::vector<std::string> known;
    known.reserve(rules.equipment.size());
    for (const auto& entry : rules.equipment)
        known.push_back(entry.first);
    for (UnitIndex index = 0; index < match.units.size(); ++index) {
        for (const std::string& name : match.units[index].equipment) {
            const std::string item = itemNameOf(name);
            if (rules.equipment.contains(item) || isInAnyPreset(item))
                continue;
            const auto meant = nearest(name, known);
            addDoubt(doubts,
                {"input", fmt::format("the rules do not list the equipment \"{}\", so what it does is not known", name),
                    fmt::format("{}give the rules a table [equipment.{}], with `camouflage = 0` if it does nothing",
                        meant ? fmt::format("write \"{}\", or ", *meant) : "", item),
                    {{Doubted::Figures, index}}});
        }
    }
}

void noteViewRanges(const Match& match, const Rules& rules, Doubts& doubts)
{
    for (const Unit& unit : match.units) {
        double bonus = 0;
        for (const Equipment& item : rules.equipmentOf(unit))
            bonus += item.applies(true) ? item.viewRange : 0;
        if (const double viewRange = unit.viewRange.value_or(0) * (1 + bonus);
            !atMost(viewRange, rules.spotting.highestViewRange))
            doubts.push_back({"input",
                fmt::format("unit \"{}\" has a view range of {:.0f} m, over the {} m that the game reaches",
                    unit.label(), viewRange, rules.spotting.highestViewRange),
                "it is still used"});
    }
}

void noteMinds(Match& match)
{
    constexpr std::array<std::string_view, 2> kMinds{"guard", "countersniper"};
    for (UnitIndex index = 0; index < match.units.size(); ++index) {
        const std::string mind = lowerAscii(match.units[index].mind);
        if (mind.empty() || std::ranges::count(kMinds, mind) > 0)
            continue;
        const auto meant = resembledAmong(mind, kMinds);
        addDoubt(match.doubts,
            {"input",
                fmt::format("the mind \"{}\" is neither guard nor countersniper, so it keeps no meters",
                    match.units[index].mind),
                meant ? fmt::format("write \"{}\"", *meant) : "",
                meant ? std::vector<Touch>{{Doubted::Unit, index}} : std::vector<Touch>{}});
    }
}

/// Ids are often numbered, so one that differs in its digits is another object and no slip.
bool isSlipFor(std::string_view written, std::string_view id)
{
    const auto digitsOf = [](std::string_view text) {
        std::string digits;
        std::ranges::copy_if(
            text, std::back_inserter(digits), [](char letter) { return letter >= '0' && letter <= '9'; });
        return digits;
    };
    return digitsOf(written) == digitsOf(id) && resembles(written, id);
}

void noteObjects(Match& match, std::span<const InputEvent> toObjects)
{
    constexpr std::size_t kMostSought = 20;
    std::set<std::string_view> ids;
    const auto collect = [&](const auto& objects) {
        for (const MapObject& object : objects)
            ids.insert(object.id);
    };
    collect(match.map.solids);
    collect(match.map.foliage);
    collect(match.map.lamps);
    std::vector<std::string> missing;
    std::vector<Touch> meant;
    for (const InputEvent& inputEvent : toObjects) {
        if (const auto* flick = inputEvent.as<LampSwitch>(); flick != nullptr && ids.insert(flick->lamp).second)
            match.doubts.push_back(
                {"input", fmt::format("the match switches the lamp \"{}\", which the map does not have", flick->lamp),
                    "export it, or mend its id", {{Doubted::Light}}});
        const auto* remove = inputEvent.as<Remove>();
        if (remove == nullptr || ids.contains(remove->object))
            continue;
        missing.push_back(remove->object);
        for (const Solid& solid : match.map.solids) {
            if (missing.size() <= kMostSought && isSlipFor(remove->object, solid.id))
                meant.push_back(touchRound(Doubted::Map, solid.bounds(), inputEvent.tick));
        }
        for (const Foliage& foliage : match.map.foliage) {
            if (missing.size() <= kMostSought && isSlipFor(remove->object, foliage.id))
                meant.push_back(touchRound(Doubted::Map, foliage.box.bounds(), inputEvent.tick));
        }
    }
    if (!missing.empty())
        match.doubts.push_back({"input",
            fmt::format("the match removes {} that the map does not have, first \"{}\"",
                counted(missing.size(), "object"), missing.front()),
            "export it, or mend its id", meant});
}

} // namespace

void noteOddities(Match& match, std::span<const InputEvent> toObjects)
{
    if (!match.info.complete && std::ranges::none_of(match.doubts, Match::isCut))
        match.markCut("this match comes from a recording that was cut");
    noteMinds(match);
    noteObjects(match, toObjects);
}

Doubts doubtsUnder(const Match& match, const Rules& rules)
{
    Doubts doubts = match.doubts;
    noteEquipment(match, rules, doubts);
    noteViewRanges(match, rules, doubts);
    std::ranges::stable_sort(doubts, std::greater{}, &Doubt::severity);
    return doubts;
}

} // namespace sightline
