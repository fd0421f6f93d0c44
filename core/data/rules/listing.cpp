#include "core/data/rules/listing.h"

#include "core/data/rules/studio_keys.h"
#include "core/data/rules/values.h"

namespace sightline {

std::vector<ListedRule> listRules(const Rules& rules)
{
    Rules bound = rules;
    std::vector<ListedRule> list;
    for (const RuleKey& key : keysOf(bound)) {
        const auto standing = rules.standing.find(key.name);
        if (standing == rules.standing.end() && key.optional)
            continue; // An effect that this item of equipment does not have.
        const auto* choice = std::get_if<Choice>(&key.value);
        list.push_back({key.name, spelled(key), standing == rules.standing.end() ? Standing::Assumed : standing->second,
            choice != nullptr ? listed(choice->names, "or") : std::string(key.measure.unit), std::string(key.help),
            key.measure, choice != nullptr ? choice->names : std::vector<std::string>{}});
        if (standing == rules.standing.end() && isStudioKey(key.name))
            list.back().standing = Standing::Custom;
        if (std::holds_alternative<bool*>(key.value))
            list.back().choices = {"false", "true"};
    }
    return list;
}

std::string printRules(const Rules& rules)
{
    std::string text = fmt::format("name = {}\n", tomlQuoted(rules.name));
    if (!rules.description.empty())
        text += fmt::format("description = {}\n", tomlQuoted(rules.description));
    std::string table;
    for (const ListedRule& rule : listRules(rules)) {
        const std::size_t dot = rule.key.rfind('.');
        if (rule.key.substr(0, dot) != table) {
            table = rule.key.substr(0, dot);
            text += fmt::format("\n[{}]\n", table);
        }
        text += fmt::format("{:<32} # {}: {}{}\n", fmt::format("{} = {}", rule.key.substr(dot + 1), rule.value),
            nameOf(rule.standing), rule.help, rule.unit.empty() ? "" : fmt::format(" ({})", rule.unit));
    }
    return text;
}

} // namespace sightline
