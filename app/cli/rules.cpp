#include "app/cli/command.h"
#include "app/options/output.h"
#include "core/data/rules/listing.h"
#include "core/data/rules/rule_file.h"
#include "core/foundation/output_file.h"

namespace sightline {
namespace {

struct RulesOptions : CommonOptions {
    std::vector<std::string> words;
    std::string from;
    Path output;
};

void writeStartingFile(const RulesOptions& options)
{
    if (options.words.size() > 1 || !options.source.rules.empty() || !options.source.settings.empty())
        refuse("write `sightline rules new --from PRESET -o FILE`");
    const std::string text = startingFile(options.from.empty() ? std::string(kDefaultRules) : options.from);
    if (options.output.empty())
        return options.json ? printJson({{"text", text}}) : fmt::print("{}", text);
    if (std::filesystem::exists(options.output))
        refuse("{}: is there already, and may hold your rules; choose another name", options.output.string());
    writeText(options.output, text);
    options.json ? printJson({{"output", options.output.string()}})
                 : say(fmt::format("Wrote {}.", options.output.string()));
}

void listPresets(bool json)
{
    Json presets = Json::array();
    Rows rows;
    for (const std::string& name : presetNames()) {
        const std::string description = loadRules(name).description;
        presets.push_back({{"name", name}, {"description", description}, {"default", name == kDefaultRules}});
        rows.push_back({name + (name == kDefaultRules ? " (default)" : ""), description});
    }
    if (json)
        printJson({{"presets", presets}});
    else
        sayTable(rows);
}

void printRuleSet(const Rules& rules, bool json)
{
    if (!json)
        return fmt::print("{}", printRules(rules));
    Json keys = Json::object();
    for (const ListedRule& rule : listRules(rules)) {
        // Every value is spelled alike in TOML and JSON, but for `inf`.
        const Json value = rule.value == "inf" ? Json(rule.value) : Json::parse(rule.value);
        keys[rule.key]
            = {{"value", value}, {"standing", nameOf(rule.standing)}, {"unit", rule.unit}, {"help", rule.help}};
        if (!value.is_boolean() && !rule.choices.empty())
            keys[rule.key]["choices"] = rule.choices;
        if (rule.measure.lowest < rule.measure.highest) {
            keys[rule.key]["lowest"] = rule.measure.lowest;
            keys[rule.key]["highest"] = rule.measure.highest; // JSON has no infinity, and prints it as null.
        }
    }
    printJson({{"name", rules.name}, {"description", rules.description}, {"rules", keys}});
}

ExitStatus runRules(RulesOptions options)
{
    std::vector<std::string>& words = options.words;
    Source& source = options.source;
    if (!words.empty() && words.front() == "new") {
        writeStartingFile(options);
        return ExitStatus::Fine;
    }
    if (!options.from.empty() || !options.output.empty())
        refuse("--from and -o belong to `sightline rules new`");
    if (words == std::vector<std::string>{"list"}
        || (words.empty() && source.rules.empty() && source.settings.empty())) {
        listPresets(options.json);
        return ExitStatus::Fine;
    }
    if (!words.empty() && words.front() == "print")
        words.erase(words.begin());
    if (!source.rules.empty())
        words.push_back(source.rules);
    if (words.size() > 1)
        refuse("`sightline rules print` takes one preset or rule file, not {}", listed(words));
    source.rules = words.empty() ? "" : words.front();
    printRuleSet(rulesOf(source), options.json);
    return ExitStatus::Fine;
}

} // namespace

Command rulesCommand(CLI::App& parent)
{
    const auto options = std::make_shared<RulesOptions>();
    CLI::App* app = parent.add_subcommand("rules", "List the presets, print a rule set in full, or start a rule file");
    app->add_option("WHAT", options->words, "`list`, `new`, or `print` and a preset or rule file")->type_name("");
    app->add_option("--from", options->from, "The preset that a new file starts from")->type_name("PRESET");
    app->add_option("-o,--output", options->output, "The new file; without it, the text is printed")
        ->type_name("X.toml");
    addRuleOptions(*app, options->source);
    addJsonFlag(*app, options->json);
    return {app, [options] { return runRules(*options); }};
}

} // namespace sightline
