#include "core/data/import/oddities.h"

#include "core/data/import/variable_doubts.h"
#include "core/data/match/variables.h"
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
            const Rules rules = loadRules(preset);
            for (const auto& entry : rules.equipment)
                all.insert(entry.first);
            std::ranges::transform(rules.program().items, std::inserter(all, all.end()), itemNameOf);
        }
        return all;
    }();
    return items.contains(item);
}

void noteItems(const std::vector<std::string>& names, const Touch& carrier, const Rules& rules, Doubts& doubts)
{
    std::vector<std::string> known;
    std::ranges::transform(rules.program().items, std::back_inserter(known), itemNameOf);
    for (const auto& entry : rules.equipment)
        known.push_back(entry.first);
    for (const std::string& name : names) {
        const std::string item = itemNameOf(name);
        if (std::ranges::count(known, item) > 0 || isInAnyPreset(item))
            continue;
        Touch touch = carrier;
        touch.name = item;
        const auto meant = nearest(name, known);
        addDoubt(doubts,
            {"input", fmt::format("the rules do not list the equipment \"{}\", so what it does is not known", name),
                fmt::format("{}give the rules a table [equipment.{}], with `camouflage = 0` if it does nothing",
                    meant ? fmt::format("write \"{}\", or ", *meant) : "", item),
                {touch}});
    }
}

void noteEquipment(const Match& match, const Rules& rules, Doubts& doubts)
{
    std::vector<std::pair<Tick, const std::vector<std::string>*>> carried;
    carried.reserve(match.units.size());
    for (const Unit& unit : match.units)
        carried.emplace_back(0, &unit.equipment);
    const auto close = [&](UnitIndex unit, Tick until) {
        const auto [from, items] = carried[unit];
        if (!items->empty() && until > from)
            noteItems(*items, {Doubted::Figures, unit, from, until == kNever ? 0 : until}, rules, doubts);
    };
    forEachAssignment(match, [&](Tick tick, UnitIndex unit, const Vars& vars) {
        const auto given = vars.find("equipment");
        if (unit == kNoUnit || given == vars.end() || !std::holds_alternative<std::vector<std::string>>(given->second))
            return;
        close(unit, tick);
        carried[unit] = {tick, &std::get<std::vector<std::string>>(given->second)};
    });
    for (UnitIndex unit = 0; unit < match.units.size(); ++unit)
        close(unit, kNever);
}

/// A tag that a sense ignores, or that a formula asks for, under another spelling.
void noteTags(const Match& match, const Program& program, Doubts& doubts)
{
    const std::vector<std::string_view> named(program.items.begin(), program.items.end());
    const auto weigh = [&](const Tags& tags, const Touch& touch) {
        for (const std::string& tag : tags) {
            if (const auto meant = hasTag(program.items, tag) ? std::nullopt : resembledAmong(tag, named))
                addDoubt(doubts,
                    {"input", fmt::format("no rule names the tag \"{}\", which looks like \"{}\"", tag, *meant),
                        fmt::format("write \"{}\"", *meant), {touch}});
        }
    };
    if (named.empty())
        return;
    for (UnitIndex unit = 0; unit < match.units.size(); ++unit)
        weigh(match.units[unit].tags, {Doubted::Tagging, unit});
    for (const Solid& solid : match.map.solids)
        weigh(solid.tags, {.value = Doubted::Tagging, .name = solid.id});
    for (const Foliage& foliage : match.map.foliage)
        weigh(foliage.tags, {.value = Doubted::Tagging, .name = foliage.id});
    for (const InputEvent& event : match.inputEvents) {
        if (const auto* smoke = event.as<Smoke>())
            weigh(smoke->tags,
                {.value = Doubted::Tagging,
                    .from = event.tick,
                    .until = event.tick + match.clock().ticks(smoke->duration) + 1,
                    .name = "smoke"});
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
    collect(match.map.terrain);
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

/// Only a box can move. What was meant to is not where the map has it, and may be wherever it was sent.
void noteMoves(Match& match, std::span<const InputEvent> toObjects)
{
    std::set<std::string_view> known;
    for (const InputEvent& inputEvent : toObjects) {
        const auto* move = inputEvent.as<Move>();
        if (move == nullptr || !known.insert(move->object).second)
            continue;
        const auto solid = std::ranges::find(match.map.solids, move->object, &Solid::id);
        const bool isSolid = solid != match.map.solids.end();
        if (isSolid ? !solid->mesh : std::ranges::count(match.map.foliage, move->object, &Foliage::id) > 0)
            continue;
        Doubt doubt{"input",
            fmt::format("the match moves \"{}\", which {}", move->object,
                isSolid ? "is a mesh" : "is no solid or foliage of the map"),
            "export it as a box with that id"};
        // A studio may well write "move" for a unit, whose poses say where it is.
        if (std::ranges::count(match.units, move->object, &Unit::id) == 0 || isSolid)
            doubt.touches.push_back({Doubted::Obstacle, kNoUnit, isSolid ? inputEvent.tick : 0});
        for (const Solid& meant : match.map.solids) {
            if (isSlipFor(move->object, meant.id))
                doubt.touches.push_back(touchRound(Doubted::Map, meant.bounds(), inputEvent.tick));
        }
        match.doubts.push_back(std::move(doubt));
    }
}

} // namespace

void noteOddities(Match& match, std::span<const InputEvent> toObjects)
{
    if (!match.info.complete && std::ranges::none_of(match.doubts, Match::isCut))
        match.markCut("this match comes from a recording that was cut");
    noteMinds(match);
    noteObjects(match, toObjects);
    noteMoves(match, toObjects);
}

Doubts doubtsUnder(const Match& match, const Rules& rules)
{
    Doubts doubts = match.doubts;
    noteEquipment(match, rules, doubts);
    noteVariables(match, rules.program(), doubts);
    noteTags(match, rules.program(), doubts);
    noteViewRanges(match, rules, doubts);

    std::ranges::stable_sort(doubts, std::greater{}, &Doubt::severity);
    return doubts;
}

} // namespace sightline
