#include "app/options/options.h"

#include "core/data/import/map_files.h"
#include "core/foundation/limits.h"

#include <CLI/CLI.hpp>
#include <tbb/global_control.h>

namespace sightline {
namespace {

/// CLI11 splits a word such as "[EU]" as a list. This ending, which no real argument can hold, hides the bracket.
constexpr char kBracketShield = '\0';

std::string unshielded(std::string word)
{
    std::erase(word, kBracketShield);
    return word;
}

/// CLI11 reads "010" as octal.
std::string withoutLeadingZeros(std::string number)
{
    const std::size_t first = number.starts_with('+') || number.starts_with('-') ? 1 : 0;
    while (number.size() > first + 1 && number[first] == '0' && number[first + 1] >= '0' && number[first + 1] <= '9')
        number.erase(first, 1);
    return number;
}

void takeValuesAsWritten(CLI::App& app)
{
    app.allow_windows_style_options(false); // There, it would take a path that begins with a slash for a flag.
    for (CLI::Option* option : app.get_options()) {
        if (option->get_type_name() == "N")
            option->transform(withoutLeadingZeros);
        option->transform(unshielded);
    }
}

} // namespace

void addJsonFlag(CLI::App& app, bool& json)
{
    app.add_flag("--json", json, "Print one JSON document");
}

void addThreadsOption(CLI::App& app, int& threads)
{
    // For all of the program, since reading and inspecting a recording use threads too.
    const auto limit = [&threads](int most) {
        static std::optional<tbb::global_control> control;
        control.emplace(tbb::global_control::max_allowed_parallelism, threads = most);
    };
    app.add_option_function<int>("--threads", limit, "The most threads to use (all cores)")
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

void addCommonOptions(CLI::App& app, CommonOptions& options)
{
    addRuleOptions(app, options.source);
    app.add_option(
           "--stats", options.source.stats, "Figures by unit or vehicle type, or the word \"typical\"; repeatable")
        ->type_name("CSV")
        ->allow_extra_args(false);
    TableOptions& table = options.source.table;
    app.add_option_function<double>(
           "--tick-rate", [&table](double rate) { table.tickRate = rate; }, "Ticks a second, for a table of poses")
        ->type_name("N")
        ->check(CLI::Range(0.1, limits::kTickRate).description(""));
    app.add_option_function<std::string>(
           "--axes", [&table](const std::string& name) { table.axes = parseName<TableAxes>(name, "--axes"); },
           "Whose axes and units a table of poses is in: unreal, unity, godot, source or sightline")
        ->type_name("NAME");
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
    app.add_option("--set-b", against.settings, "Change one of B's rules, or with unit.ID.FIELD a unit; repeatable")
        ->type_name("KEY=VALUE")
        ->allow_extra_args(false);
    app.add_option("--map-b", against.maps, "Under B, its objects replace those with their ids; repeatable")
        ->type_name("FILE")
        ->allow_extra_args(false);
    app.add_option("--stats-b", against.stats, "Figures of units under B; repeatable")
        ->type_name("CSV")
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
    auto* file = app.add_option("FILE", options.common.source.file, std::string(kRecordingHelp) + "; or a map alone")
                     ->type_name("");
    app.add_flag("--follow", options.follow, "Keep up with a log that a server is still writing")->needs(file);
    addQuestionOptions(app, options.question);
    app.add_option("--shooter", options.question.shooter, "Show this unit's shot nearest to --at")
        ->type_name("UNIT")
        ->excludes("--target");
    app.add_option("--view", options.question.view, "The camera: orbit, follow, top-down, eye, sight or shell")
        ->type_name("NAME");
    app.add_option("--overlay", options.question.overlay,
           "Over the ground: fog, sensors, from-here, detection, sees-first or best-places")
        ->type_name("NAME");
    addAgainstOptions(app, options.against);
    app.add_option("--screenshot", options.screenshot, "Save the window once it is drawn, and exit")->type_name("PNG");
    addCommonOptions(app, options.common);
}

void parseArguments(CLI::App& app, int count, const char* const* arguments)
{
    takeValuesAsWritten(app);
    for (CLI::App* command : app.get_subcommands({}))
        takeValuesAsWritten(*command);
    std::vector<std::string> lastFirst;
    for (int index = count - 1; index > 0; --index) {
        if (std::string& word = lastFirst.emplace_back(arguments[index]); word.ends_with(']'))
            word += kBracketShield;
    }
    app.parse(lastFirst);
}

void parseFor(std::string_view command, CLI::App& app, int count, const char* const* arguments)
{
    try {
        parseArguments(app, count, arguments);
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
    // A map alone is opened as the file, whichever way it is given.
    if (Source& source = options.common.source;
        source.file.empty() && !source.maps.empty() && isMapFile(source.maps.front())) {
        source.file = source.maps.front();
        source.maps.erase(source.maps.begin());
    }
    return options;
}

} // namespace sightline
