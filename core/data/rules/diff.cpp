#include "core/data/rules/diff.h"

#include "core/data/rules/rule_file.h"
#include "core/data/rules/studio_keys.h"
#include "core/data/rules/toml_text.h"
#include "core/data/rules/values.h"
#include "core/foundation/limits.h"
#include "core/foundation/output_file.h"
#include "core/foundation/platform.h"
#include <map>

namespace sightline {

namespace {

/// `to` has every key of `from`. A key that only `to` has is a change from nothing, if it was given a value.
std::vector<RuleChange> changesOfKeys(Rules from, Rules to)
{
    std::map<std::string, std::string> before;
    for (const RuleKey& key : keysOf(from))
        before[key.name] = spelled(key);
    std::vector<RuleChange> changes;
    for (const RuleKey& key : keysOf(to)) {
        const bool given = before.contains(key.name) || !key.optional || to.standing.contains(key.name);
        if (RuleChange change{key.name, before[key.name], spelled(key), key.affects}; given && change.from != change.to)
            changes.push_back(std::move(change));
    }
    return changes;
}

/// What a file must say to turn the one into the other, so a new sense has all of its keys.
std::vector<RuleChange> changesToWrite(const Rules& from, const Rules& to)
{
    return changesOfKeys(from, alignedWith(to, from));
}

} // namespace

Rules alignedWith(Rules rules, const Rules& other)
{
    for (const auto& [name, item] : other.equipment)
        rules.equipment.try_emplace(name);
    addDormant(rules.studio, other.studio);
    return rules;
}

std::vector<RuleChange> changesBetween(const Rules& from, const Rules& to)
{
    return changesOfKeys(alignedWith(from, to), alignedWith(to, from));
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
    for (const auto& [key, from, to, affects] : changesToWrite(loadRules(absolutePath(path).string()), rules))
        text = at(path.string(), [&, &key = key, &to = to] { return withTomlValue(text, key, to); });
    writeText(path, text, Output::Edited, limits::kSmallFileBytes);
}

} // namespace

void saveOverlay(const Rules& rules, const Path& path)
{
    for (const Rules inherited = loadRules(parentOf(rules)); const Path& file : inherited.files) {
        if (isSameFile(file, path))
            refuse("{}: these rules extend that file, so they cannot replace it; choose another name", path.string());
    }
    checkWritable(path, !rules.files.empty() && isSameFile(rules.files.back(), path) ? Output::Edited : Output::New);
    if (std::filesystem::exists(path))
        return saveOver(rules, path);
    writeText(path, overlayText(rules, path), Output::New, limits::kSmallFileBytes);
}

std::string overlayText(const Rules& rules, const Path& path, const std::map<std::string, std::string>& remarks)
{
    const std::string parent = parentOf(rules);
    const Rules inherited = loadRules(parent);
    std::string text = fmt::format("extends = {}\n",
        tomlQuoted(isPreset(parent)
                ? parent
                : realPath(parent).lexically_proximate(realPath(absolutePath(path).parent_path())).string()));
    if (!rules.files.empty() && !rules.description.empty())
        text += fmt::format("description = {}\n", tomlQuoted(rules.description));
    std::string table;
    for (const auto& [key, from, to, affects] : changesToWrite(inherited, rules)) {
        const std::size_t dot = key.rfind('.');
        if (std::exchange(table, key.substr(0, dot)) != key.substr(0, dot))
            text += fmt::format("\n[{}]\n", table);
        const auto standing = rules.standing.find(key);
        const bool marked = standing != rules.standing.end() && standing->second != Standing::Custom;
        text += fmt::format("{} = {}  # {}{}\n", key.substr(dot + 1), to,
            remarks.contains(key) ? remarks.at(key) + "; "
                : marked          ? fmt::format("{}; ", nameOf(standing->second))
                                  : "",
            from.empty() ? "new" : "was " + from);
    }
    return text;
}

} // namespace sightline
