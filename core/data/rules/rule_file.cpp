#include "core/data/rules/rule_file.h"

#include "core/data/rules/values.h"
#include "core/foundation/csv.h"
#include "core/foundation/limits.h"

#include "core/data/rules/studio_keys.h"
#include "core/data/rules/toml_text.h"
#include "core/foundation/platform.h"
#include "presets.h"

namespace sightline {
namespace {

constexpr int kLongestExtendsChain = 16;

constexpr std::string_view kExampleTables = R"toml(
# Any key of the preset can be given anew:
# [spotting]
# linger = 3

# Variables come from the log's `vars` and `set`. Each is declared with its default:
# [vars.unit]
# stance = "stand"

# A modifier changes the built-in check:
# [modifier.prone]
# when = "target.stance == 'prone'"
# camouflage = 0.25

# A sense is a further way to be noticed:
# [sense.hearing]
# when = "distance <= target.loudness"
# gives = "contact"
)toml";

[[noreturn]] void refuseKey(const std::vector<RuleKey>& keys, const std::string& wanted)
{
    std::vector<std::string> names{"extends", "name", "description"};
    for (const RuleKey& key : keys)
        names.push_back(key.name);
    std::optional<std::string> likely = nearest(wanted, names);
    if (!likely) {
        // The right key under the wrong table, or under none.
        const std::string leaf = "." + wanted.substr(wanted.rfind('.') + 1);
        const auto found
            = std::ranges::find_if(names, [&](const std::string& name) { return ("." + name).ends_with(leaf); });
        if (found != names.end())
            likely = *found;
    }
    refuse("there is no rule \"{}\"; {}", wanted,
        likely ? fmt::format("did you mean \"{}\"?", *likely) : "`sightline rules print` shows them all");
}

toml::array dragTableIn(const Path& path)
{
    const CsvTable::Column mach{"mach", "machnumber", "m"};
    const CsvTable::Column drag{"cd", "drag", "dragcoefficient", "coefficient"};
    const CsvTable table(path, {mach, drag});
    toml::array rows;
    for (const CsvTable::Row& row : table.rows()) {
        at(fmt::format("{}:{}", path.string(), row.line), [&] {
            table.checkWidth(row);
            if (!table.number(row, mach) || !table.number(row, drag))
                refuse("a row needs both a Mach number and a drag coefficient");
            rows.push_back(toml::array{*table.number(row, mach), *table.number(row, drag)});
        });
    }
    if (rows.empty())
        refuse("{}: has no rows under its header", path.string());
    return rows;
}

/// Where the files that a rule file names are found.
struct RuleFolder {
    Path path;
    References references;

    Path find(const std::string& name) const { return references.find(path, name); }
};

/// Sets keys by name. The list is rebuilt only for a key that it lacks, which may be a new one.
class KeySetter {
public:
    /// Files that a value names are found from `folder`; with none, it may name no file.
    KeySetter(Rules& rules, std::optional<RuleFolder> folder)
        : m_rules(rules)
        , m_folder(std::move(folder))
        , m_keys(keysOf(rules))
    {
    }

    /// `place` is where a formula's text begins.
    void set(std::string_view typedName, const toml::node& value, Standing standing, const FormulaText& place = {})
    {
        const std::string name = declare(typedName);
        if (std::ranges::count(m_keys, name, &RuleKey::name) == 0)
            m_keys = keysOf(m_rules);
        const auto key = std::ranges::find(m_keys, name, &RuleKey::name);
        if (key == m_keys.end())
            refuseKey(m_keys, name);
        if (m_folder && value.is_string() && std::holds_alternative<std::vector<DragRow>*>(key->value))
            assign(*key, dragTableIn(m_folder->find(value.as_string()->get())));
        else
            assign(*key, value);
        if (auto* const* formula = std::get_if<FormulaText*>(&key->value))
            **formula = {(*formula)->text, place.file, place.line, place.column};
        m_rules.standing[name] = standing;
    }

    /// Makes room for what a key or a table belongs to. Returns its name as keysOf spells it.
    std::string declare(std::string_view typedName)
    {
        if (isStudioKey(typedName))
            return declareStudioKey(m_rules.studio, typedName);
        declareEquipment(m_rules, lowerAscii(typedName));
        return lowerAscii(typedName);
    }

private:
    Rules& m_rules;
    std::optional<RuleFolder> m_folder;
    std::vector<RuleKey> m_keys;
};

class RuleText {
public:
    /// Without a folder, the text may extend presets only.
    RuleText(std::string_view text, std::string place, std::optional<RuleFolder> folder, int depth)
        : m_place(std::move(place))
        , m_folder(std::move(folder))
        , m_depth(depth)
    {
        try {
            m_table = parseToml(text);
        } catch (const toml::parse_error& error) {
            const bool comma = error.description().find("saw ','") != std::string_view::npos;
            refuse("{}:{}: {}{}", m_place, error.source().begin.line, error.description(),
                comma ? "; write decimals with a point, as in 0.30" : "");
        }
        for (std::size_t start = 0; start <= text.size(); start += m_lines.back().size() + 1)
            m_lines.push_back(text.substr(start, text.find('\n', start) - start));
    }

    static Rules load(const std::string& name, const std::optional<RuleFolder>& folder, int depth)
    {
        for (const auto& [preset, text] : kPresets) {
            if (equalsIgnoringCase(preset, name))
                return RuleText(text, std::string(preset), std::nullopt, depth)
                    .read(std::string(preset), std::string(preset), preset == kDefaultRules);
        }
        std::error_code ignored;
        const Path path = folder ? folder->find(name) : Path();
        if (!std::filesystem::exists(path, ignored)) {
            refuse("\"{}\" is neither a rule file nor a preset ({}){}", name, fmt::join(presetNames(), ", "),
                didYouMean(name, presetNames()));
        }

        const std::string text = readFile(path, limits::kSmallFileBytes);
        return RuleText(text, path.string(), RuleFolder{path.parent_path(), folder->references}, depth)
            .read(path.stem().string(), absolutePath(path).string());
    }

    /// Every text but the root preset starts from another rule set, so it need not name every key.
    Rules read(const std::string& fallbackName, const std::string& origin = {}, bool root = false) const
    {
        Rules rules = root ? Rules{} : parent();
        rules.parent = std::exchange(rules.origin, origin);
        if (m_folder)
            rules.files.emplace_back(origin);
        rules.name = heading("name").value_or(fallbackName);
        rules.description = heading("description").value_or("");
        KeySetter setter(rules, m_folder);
        readTable(setter, m_table, "");
        compile(rules.studio);
        return rules;
    }

private:
    std::string placeOf(const toml::node& node) const
    {
        return fmt::format("{}:{}", m_place, node.source().begin.line);
    }

    const toml::node* find(std::string_view name) const
    {
        for (const auto& [key, node] : m_table) {
            if (equalsIgnoringCase(key.str(), name))
                return &node;
        }
        return nullptr;
    }

    std::optional<std::string> heading(std::string_view name) const
    {
        const toml::node* node = find(name);
        if (node != nullptr && !node->is_string())
            refuse("{}: {} must be text in quotes", placeOf(*node), name);
        return node != nullptr ? node->value<std::string>() : std::nullopt;
    }

    Rules parent() const
    {
        const auto name = heading("extends");
        if (!name)
            return load(std::string(kDefaultRules), std::nullopt, 0);
        const std::string place = placeOf(*find("extends"));
        if (m_depth == kLongestExtendsChain)
            refuse("{}: rule files extend one another in a circle, or more than {} deep", place, kLongestExtendsChain);
        std::error_code ignored;
        if (m_folder && std::filesystem::exists(m_folder->path / *name, ignored))
            return load(*name, m_folder, m_depth + 1); // Its errors name its own lines.
        return at(place, [&] { return load(*name, m_folder, m_depth + 1); });
    }

    /// The comment after a value says whether it is published or assumed.
    Standing standingOf(const toml::node& node) const
    {
        const std::string line = lowerAscii(m_lines[std::min<std::size_t>(node.source().end.line, m_lines.size()) - 1]);
        for (const Standing standing : {Standing::Published, Standing::Assumed}) {
            if (line.find(fmt::format("# {}", nameOf(standing))) != std::string::npos)
                return standing;
        }
        return Standing::Custom;
    }

    /// Where a value's own text begins, past any quotes.
    FormulaText startOf(const toml::node& node) const
    {
        const auto [line, column] = node.source().begin;
        const std::string_view whole = m_lines[std::min<std::size_t>(line, m_lines.size()) - 1];
        const std::string_view rest = trimmed(whole.substr(std::min<std::size_t>(column - 1, whole.size())));
        const bool triple = rest.starts_with("\"\"\"") || rest.starts_with("'''");
        if (triple && rest.size() == 3)
            return {{}, m_place, line + 1, 1};
        return {{}, m_place, line, column + (triple ? 3U : node.is_string() ? 1U : 0U)};
    }

    void readTable(KeySetter& setter, const toml::table& table, const std::string& prefix) const
    {
        for (const auto& entry : table) {
            const toml::node& node = entry.second;
            const std::string name = prefix + std::string(entry.first.str());
            const std::string place = isStudioKey(name)
                ? fmt::format("{}:{}", placeOf(node), entry.first.source().begin.column)
                : placeOf(node);
            if (node.is_table() && isStudioKey(name))
                at(place, [&] { setter.declare(name); });
            if (node.is_table())
                readTable(setter, *node.as_table(), name + ".");
            else if (!hasTag({"extends", "name", "description"}, name))
                at(place, [&] { setter.set(name, node, standingOf(node), startOf(node)); });
        }
    }

    std::string m_place;
    std::optional<RuleFolder> m_folder;
    int m_depth;
    toml::table m_table;
    std::vector<std::string_view> m_lines;
};

} // namespace

void declareEquipment(Rules& rules, const std::string& key)
{
    const std::vector<std::string> parts = split(key, ".");
    if (parts.size() != 3 || parts[0] != "equipment")
        return;
    if (parts[1].find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-_") != std::string::npos)
        refuse("the equipment name \"{}\" may hold only letters, digits, - and _", parts[1]);
    rules.equipment.try_emplace(parts[1]);
}

std::string startingFile(const std::string& preset)
{
    const auto* found
        = std::ranges::find_if(kPresets, [&](const auto& entry) { return equalsIgnoringCase(entry.first, preset); });
    if (found == std::end(kPresets))
        refuse("there is no preset \"{}\"; they are {}{}", preset, listed(presetNames()),
            didYouMean(preset, presetNames()));
    const std::string opening = fmt::format(
        "# Rules that start from the preset {0}. Change or add what differs in your game.\n"
        "# `sightline rules print FILE` checks this file and lists every key. The manual's \"Write your game's rules\" "
        "explains the tables.\n\n",
        found->first);
    // A preset's own senses are copied, not inherited, so that deleting one here removes it.
    if (!loadRules(preset).studio.senses.empty())
        return opening + std::string(found->second);
    return fmt::format("{}extends = \"{}\"\n{}", opening, found->first, kExampleTables);
}

std::vector<std::string> presetNames()
{
    std::vector<std::string> names;
    for (const auto& [name, text] : kPresets)
        names.emplace_back(name);
    std::ranges::sort(names);
    return names;
}

bool isPreset(std::string_view name)
{
    return std::ranges::any_of(kPresets, [&](const auto& preset) { return equalsIgnoringCase(preset.first, name); });
}

Rules loadRules(const std::string& presetOrFile, const Path& folder, const References& references)
{
    return RuleText::load(presetOrFile, RuleFolder{folder, references}, 0);
}

Rules parseRules(std::string_view toml, const std::string& place)
{
    return RuleText(toml, place, std::nullopt, 0).read("embedded");
}

void applySetting(Rules& rules, std::string_view setting, std::string_view flag)
{
    at(flag.empty() ? "" : fmt::format("{} {}", flag, setting), [&] {
        const std::size_t equals = setting.find('=');
        if (equals == std::string_view::npos)
            refuse("write KEY=VALUE, such as foliage.cap=0.6");
        const std::string value(trimmed(setting.substr(equals + 1)));
        toml::table parsed;
        if (const auto number = parseNumber(value)) {
            parsed.insert("value", *number);
        } else {
            try {
                parsed = parseToml("value = " + value);
            } catch (const toml::parse_error&) {
                parsed.insert("value", value); // The shell has taken the quotes off a choice or a formula.
            }
        }
        const std::string_view key = trimmed(setting.substr(0, equals));
        if (isStudioKey(key))
            checkNoSlip(rules.studio, key);
        KeySetter(rules, RuleFolder{}).set(key, *parsed.get("value"), Standing::Custom);
        if (isStudioKey(key))
            compile(rules.studio);
    });
    if (!rules.name.ends_with(" (edited)"))
        rules.name += " (edited)";
}

} // namespace sightline
