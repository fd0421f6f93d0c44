#include "core/data/rules/diff.h"

#include "core/data/rules/rule_file.h"
#include "core/data/rules/toml_text.h"
#include "core/data/rules/values.h"
#include "core/foundation/limits.h"
#include "core/foundation/output_file.h"

namespace sightline {

std::vector<RuleChange> changesBetween(Rules from, Rules to)
{
    for (const auto& [name, item] : from.equipment)
        to.equipment.try_emplace(name);
    for (const auto& [name, item] : to.equipment)
        from.equipment.try_emplace(name);
    const std::vector<RuleKey> before = keysOf(from);
    const std::vector<RuleKey> after = keysOf(to);
    std::vector<RuleChange> changes;
    for (std::size_t index = 0; index < before.size(); ++index) {
        if (RuleChange change{before[index].name, spelled(before[index]), spelled(after[index]), after[index].affects};
            change.from != change.to)
            changes.push_back(std::move(change));
    }
    return changes;
}

Affects affectedBetween(const Rules& from, const Rules& to)
{
    Affects affected = Affects::Nothing;
    for (const RuleChange& change : changesBetween(from, to))
        affected = affected | change.affects;
    return affected;
}

Rules withValue(Rules rules, std::string_view key, std::string_view value)
{
    applySetting(rules, fmt::format("{}={}", key, value), "");
    return rules;
}

std::string parentOf(const Rules& rules)
{
    if (!rules.origin.empty())
        return isPreset(rules.origin) ? rules.origin : rules.parent;
    return std::ranges::min(
        presetNames(), {}, [&](const std::string& name) { return changesBetween(loadRules(name), rules).size(); });
}

namespace {

void saveOver(const Rules& rules, const Path& path)
{
    std::string text = readFile(path, limits::kSmallFileBytes);
    for (const auto& [key, from, to, affects] :
        changesBetween(loadRules(std::filesystem::absolute(path).string()), rules))
        text = at(path.string(), [&, &key = key, &to = to] { return withTomlValue(text, key, to); });
    writeText(path, text, Output::Edited, limits::kSmallFileBytes);
}

} // namespace

void saveOverlay(const Rules& rules, const Path& path)
{
    const std::string parent = parentOf(rules);
    const Rules inherited = loadRules(parent);
    for (const Path& file : inherited.files) {
        if (isSameFile(file, path))
            refuse("{}: these rules extend that file, so they cannot replace it; choose another name", path.string());
    }
    checkWritable(path, !rules.files.empty() && isSameFile(rules.files.back(), path) ? Output::Edited : Output::New);
    if (std::filesystem::exists(path))
        return saveOver(rules, path);

    std::string text = fmt::format("extends = {}\n",
        tomlQuoted(isPreset(parent)
                ? parent
                : std::filesystem::proximate(parent, std::filesystem::absolute(path).parent_path()).string()));
    if (!rules.files.empty() && !rules.description.empty())
        text += fmt::format("description = {}\n", tomlQuoted(rules.description));
    std::string table;
    for (const auto& [key, from, to, affects] : changesBetween(inherited, rules)) {
        const std::size_t dot = key.rfind('.');
        if (std::exchange(table, key.substr(0, dot)) != key.substr(0, dot))
            text += fmt::format("\n[{}]\n", table);
        const auto standing = rules.standing.find(key);
        const bool marked = standing != rules.standing.end() && standing->second != Standing::Custom;
        text += fmt::format("{} = {}  # {}was {}\n", key.substr(dot + 1), to,
            marked ? fmt::format("{}; ", nameOf(standing->second)) : "", from);
    }
    writeText(path, text, Output::New, limits::kSmallFileBytes);
}

} // namespace sightline
