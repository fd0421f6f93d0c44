#include "core/data/import/source.h"
#include "core/data/import/variable_doubts.h"
#include "core/data/match/variables.h"
#include "core/data/replay/resemblance.h"
#include "core/engine/system_list.h"
#include "core/tools/evidence/anonymise.h"
#include "core/tools/explain/counterparts.h"

// Variables and tags can hold anything, so only those that the rules read stay. Formulas change with them.
namespace sightline {

void Anonymiser::learnWords(const Match& original)
{
    // A preset's items are our own words, and must keep working under any preset.
    const Rules usual = rulesOf({});
    const auto learnItems = [&](const std::vector<std::string>& items) {
        for (const std::string& item : items) {
            if (m_secrets.occurIn(item) && !usual.equipment.contains(itemNameOf(item)))
                m_items.try_emplace(itemNameOf(item), fmt::format("unnamed-item-{}", m_items.size() + 1));
        }
    };
    for (const Unit& unit : original.units) {
        learnItems(unit.equipment);
        learnItems(unit.tags);
    }
    for (const Solid& solid : original.map.solids)
        learnItems(solid.tags);
    for (const Foliage& foliage : original.map.foliage)
        learnItems(foliage.tags);
    for (const InputEvent& inputEvent : original.inputEvents) {
        if (const auto* smoke = inputEvent.as<Smoke>())
            learnItems(smoke->tags);
    }
    forEachAssignment(original, [&](Tick, UnitIndex, const Vars& vars) {
        for (const auto& entry : vars) {
            if (const auto* word = std::get_if<std::string>(&entry.second))
                m_words.try_emplace(*word, m_words.size() + 1);
            if (const auto* items = std::get_if<std::vector<std::string>>(&entry.second))
                learnItems(*items);
        }
    });
}

std::string Anonymiser::standInForTeam(const std::string& team) const
{
    return m_teams.contains(team) ? m_teams.at(team) : "other";
}

/// Equal words stay equal and others apart, since formulas can only compare them.
std::string Anonymiser::standInFor(const std::string& word)
{
    if (m_teams.contains(word))
        return m_teams.at(word);
    const bool inRules
        = std::ranges::any_of(m_programs, [&](const auto& program) { return program->words.contains(word); });
    if (std::ranges::count(namesOf(UnitClass{}), word) > 0
        || (inRules && !m_secrets.occurIn(word) && !parseNumber(word)))
        return word;
    return fmt::format("unnamed-word-{}", m_words.try_emplace(word, m_words.size() + 1).first->second);
}

void Anonymiser::hideVars(Vars& vars, UnitIndex unit)
{
    Vars kept;
    for (auto [name, value] : vars) {
        const auto declares
            = [&, &name = name](const auto& program) { return program->indexOf(unit, name).has_value(); };
        const auto mayMean
            = [&, &name = name](const auto& program) { return variableMeantBy(name, unit, *program).has_value(); };
        if (auto* word = std::get_if<std::string>(&value))
            *word = standInFor(*word);
        if (auto* items = std::get_if<std::vector<std::string>>(&value))
            std::ranges::for_each(*items, [&](std::string& item) { hideItem(item); });
        if (isBuiltInVariable(name, unit) || std::ranges::any_of(m_programs, declares))
            kept[name] = value;
        else if (std::ranges::any_of(m_programs, mayMean))
            kept[name] = {}; // Its doubt must stay.
    }
    vars = kept;
}

void Anonymiser::hideTags(Tags& tags) const
{
    std::erase_if(tags, [&](const std::string& tag) {
        return std::ranges::none_of(m_programs, [&](const auto& program) {
            return hasTag(program->items, tag)
                || std::ranges::any_of(program->items, [&](const std::string& item) { return resembles(tag, item); });
        });
    });
    for (std::string& tag : tags)
        hideItem(tag);
}

void Anonymiser::hideTouch(Touch& touch, const Map& map)
{
    std::string& name = touch.name;
    const auto names = [&](const auto& objects) { return std::ranges::count(objects, name, &MapObject::id) > 0; };
    const auto reads
        = [&](const auto& program) { return program->indexOf(touch.unit, name) || hasTag(program->items, name); };
    if (names(map.solids) || names(map.foliage))
        hideObjectId(name);
    else if (std::ranges::any_of(m_programs, reads))
        hideItem(name);
    else if (!name.empty() && name != "smoke" && !isBuiltInVariable(name, touch.unit))
        name = "other";
}

void Anonymiser::hideFormulas(Rules& rules)
{
    serve(rules);
    const auto hiddenItem = [&](std::string item) {
        hideItem(item);
        return m_secrets.occurIn(item) && !item.starts_with("unnamed-")
                && !rulesOf({}).equipment.contains(itemNameOf(item))
            ? "unnamed-item"
            : item;
    };
    rules.studio.forEachFormula([&](FormulaText& formula) {
        std::ranges::sort(formula.literals, std::greater{}, &FormulaText::Literal::begin);
        for (const auto& [begin, size, use] : formula.literals) {
            const std::string word = formula.text.substr(begin, size);
            if (use != FormulaText::Literal::Use::Own)
                formula.text.replace(
                    begin, size, use == FormulaText::Literal::Use::Item ? hiddenItem(word) : standInFor(word));
        }
        formula = {formula.text};
    });
    for (Vars* vars : {&rules.studio.unitVars, &rules.studio.worldVars}) {
        for (auto& entry : *vars) {
            if (auto* word = std::get_if<std::string>(&entry.second))
                *word = standInFor(*word);
        }
    }
    for (auto& entry : rules.studio.senses) {
        for (std::string& tag : entry.second.ignores)
            tag = hasTag(rules.program().items, tag) ? hiddenItem(tag) : tag;
    }
    compile(rules.studio);
}

/// A server's terms without whatever else it put among them.
JsonText Anonymiser::termsOnly(const JsonText& terms) const
{
    if (terms.text.empty())
        return {};
    std::vector<std::string_view> ours = allFigureNames();
    std::ranges::copy(namesOf(Builtin{}), std::back_inserter(ours));
    for (const auto& program : m_programs) {
        for (const CompiledSense& sense : program->senses)
            std::ranges::transform(sense.terms, std::back_inserter(ours),
                [](const Expression& term) { return std::string_view(term.name); });
    }
    nlohmann::json kept;
    for (const auto& number : numbersIn(terms)) {
        if (const auto name
            = std::ranges::find_if(ours, [&](std::string_view own) { return isSameTerm(own, number.first); });
            name != ours.end())
            kept[std::string(*name)] = number.second;
    }
    return {kept.empty() ? "" : kept.dump()};
}

} // namespace sightline
