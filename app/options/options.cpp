#include "app/options/options.h"

#include "core/foundation/limits.h"

#include <CLI/CLI.hpp>

namespace sightline {
std::vector<double> numbersIn(
    std::string_view flag, const std::string& text, std::size_t count, std::string_view example)
{
    std::vector<double> numbers;
    for (const std::string& piece : split(text, ", ")) {
        const auto number = parseNumber(piece);
        numbers.push_back(number && std::abs(*number) <= limits::kCoordinate ? *number : std::nan(""));
    }
    if (numbers.size() != count || std::ranges::any_of(numbers, [](double number) { return std::isnan(number); }))
        refuse("{} is \"{}\"; write {}, such as {}", flag, text, counted(count, "number"), example);
    return numbers;
}

void addJsonFlag(CLI::App& app, bool& json)
{
    app.add_flag("--json", json, "Print one JSON document");
}

void addThreadsOption(CLI::App& app, int& threads)
{
    app.add_option("--threads", threads, "The most threads to use (all cores)")
        ->type_name("N")
        ->check(CLI::Range(1, 256).description(""));
}

void addRuleOptions(CLI::App& app, Source& source)
{
    app.add_option("--rules", source.rules, "Use these rules in place of the recording's")->type_name("PRESET|FILE");
    app.add_option("--set", source.settings, "Change one rule; repeatable")
        ->type_name("KEY=VALUE")
        ->allow_extra_args(false);
}

void addMapOptions(CLI::App& app, Source& source)
{
    MapOptions& map = source.mapOptions;
    const auto add = [&](const std::string& flag, const char* value, const char* help,
                         const std::function<void(const std::string&)>& take) {
        app.add_option_function<std::string>(flag, take, help)->type_name(value)->group("Maps");
    };
    app.add_option("--map", source.maps, "A map log, heightmap or mesh; repeatable")
        ->type_name("FILE")
        ->allow_extra_args(false)
        ->group("Maps");
    app.add_option("--maps", source.mapsFolder, "A folder in which the files that a log names may also lie")
        ->type_name("FOLDER")
        ->check(CLI::ExistingDirectory.description(""))
        ->group("Maps");
    add("--cell", "METRES", "Between a heightmap's samples",
        [&map](const std::string& text) { map.cell = numbersIn("--cell", text, 1, "2.5")[0]; });
    add("--heights", "LOW,HIGH", "Metres at a heightmap's black and white", [&map](const std::string& text) {
        const auto numbers = numbersIn("--heights", text, 2, "0,120");
        map.heights = {numbers[0], numbers[1]};
    });
    app.add_flag("--flip", map.flip, "The heightmap's first row is the southern one")->group("Maps");
    add("--origin", "X,Y", "Where its south-west sample, or a mesh's origin, goes", [&map](const std::string& text) {
        const auto numbers = numbersIn("--origin", text, 2, "-500,-500");
        map.origin = {numbers[0], numbers[1], 0};
    });
    add("--up", "y|z", "A mesh's up axis (y)",
        [&map](const std::string& text) { map.up = parseName<UpAxis>(text, "--up"); });
    add("--scale", "FACTOR", "Metres in one unit of a mesh (1)",
        [&map](const std::string& text) { map.scale = numbersIn("--scale", text, 1, "0.01")[0]; });
    add("--foliage", "WORDS", "Mesh parts named with these words are foliage",
        [&map](const std::string& text) { map.foliageWords = split(text, ", ;"); });
}

void addCommonOptions(CLI::App& app, CommonOptions& options)
{
    addRuleOptions(app, options.source);
    app.add_option(
           "--stats", options.source.stats, "Figures by unit or vehicle type, or the word \"typical\"; repeatable")
        ->type_name("CSV")
        ->allow_extra_args(false);
    addThreadsOption(app, options.threads);
    addJsonFlag(app, options.json);
    addMapOptions(app, options.source);
}

void addPrivacyOptions(CLI::App& app, Privacy& privacy, bool withNotes)
{
    auto* anonymise = app.add_flag_callback(
        "--anonymise", [&privacy] { privacy = Privacy::Anonymous; },
        "Number players and teams anew, and drop all text that people wrote");
    if (withNotes)
        app.add_flag_callback(
               "--keep-text", [&privacy] { privacy = Privacy::AnonymousWithText; },
               "Keep the texts of notes and pins, with the names in them replaced")
            ->needs(anonymise);
}

void addAgainstOptions(CLI::App& app, Against& against)
{
    app.add_option("--against", against.rules, "The rules of side B (those of A)")->type_name("PRESET|FILE");
    app.add_option("--set-b", against.settings, "Change one of B's rules; repeatable")
        ->type_name("KEY=VALUE")
        ->allow_extra_args(false);
}

void addQuestionOptions(CLI::App& app, QuestionOptions& options)
{
    app.add_option("--at", options.at, "Seconds, m:ss.s or #tick")->type_name("TIME");
    auto* target
        = app.add_option("--target", options.target, "The unit that is looked for, by id or name")->type_name("UNIT");
    app.add_option("--observer", options.observer, "The unit that looks")->type_name("UNIT")->needs(target);
}

void addOpenOptions(CLI::App& app, OpenOptions& options)
{
    auto* file = app.add_option("FILE", options.common.source.file, kRecordingHelp)->type_name("");
    app.add_flag("--follow", options.follow, "Keep up with a log that a server is still writing")->needs(file);
    addQuestionOptions(app, options.question);
    app.add_option("--shooter", options.question.shooter, "Show this unit's shot nearest to --at")
        ->type_name("UNIT")
        ->excludes("--target");
    app.add_option("--view", options.question.view, "The camera: orbit, follow, top-down, eye, sight or shell")
        ->type_name("NAME");
    app.add_option("--overlay", options.question.overlay, "Over the ground: fog, sensors, from-here or detection")
        ->type_name("NAME");
    addAgainstOptions(app, options.against);
    app.add_option("--screenshot", options.screenshot, "Save the window once it is drawn, and exit")->type_name("PNG");
    addCommonOptions(app, options.common);
}

void parseFor(std::string_view command, CLI::App& app, int count, const char* const* arguments)
{
    try {
        app.parse(count, arguments);
    } catch (const CLI::ParseError& error) {
        refuse("{}; see `sightline {} --help`", error.what(), command);
    }
}

OpenOptions parseOpenOptions(int count, const char* const* arguments)
{
    OpenOptions options;
    CLI::App app;
    addOpenOptions(app, options);
    parseFor("open", app, count, arguments);
    return options;
}

} // namespace sightline
