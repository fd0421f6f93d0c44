#include "app/cli/study.h"
#include "app/options/output.h"

#include "core/tools/corpus/tables.h"

namespace sightline {
namespace {

struct CompareOptions : StudyOptions {
    Against against;
    std::optional<std::size_t> top;
};

void sayComparison(const Json& report)
{
    constexpr std::size_t kMostListed = 40;
    say(fmt::format("A is {}. B is {}.", report["a"].get<std::string>(), report["b"].get<std::string>()));
    for (const std::string& line : warningLines(report))
        say("Warning: " + line);
    say();
    if (report["rules"].empty() && report["edits"].empty())
        sayTable({{"No rule, object or unit differs."}, {""}});
    for (const Rows& rows : {ruleRows(report), editRows(report)}) {
        if (rows.size() > 1) {
            sayTable(rows);
            say();
        }
    }
    sayTable(measureRows(report));

    const bool one = report["files"].size() == 1;
    Rows rows;
    for (const Json& difference : report["differences"]) {
        if (rows.size() < kMostListed)
            rows.push_back({difference["at"], difference["summary"]});
        if (rows.size() < kMostListed && !one)
            rows.push_back({"", difference["command"]});
    }
    const std::size_t shown = one ? rows.size() : rows.size() / 2;
    say();
    say(counted(report["differenceCount"], "difference")
        + (report["differenceCount"] > shown ? fmt::format("; the {} {}:", one ? "first" : "largest", shown)
                : shown > 0                  ? ":"
                                             : "."));
    sayTable(rows, "  ");
    if (!rows.empty())
        say("Each time is that of the check or shot that shows the difference.");
    sayStudyFiles(report);
}

ExitStatus runCompare(const CompareOptions& options)
{
    if (!options.against.given())
        refuse("say what to compare with: --against RULES, --set-b KEY=VALUE, --map-b FILE or --stats-b CSV");
    Study study{options.source, options.against, {}, {}};
    study.privacy = options.privacy;
    const bool oneFile = options.inputs.size() == 1 && !std::filesystem::is_directory(options.inputs.front());
    study.mostDifferences
        = options.top.value_or(oneFile ? std::numeric_limits<std::size_t>::max() : study.mostDifferences);
    const auto report = runStudy(study, options);
    if (!report)
        return ExitStatus::Fine;
    deliverStudy(*report, study, options);
    if (!options.json)
        sayComparison(*report);
    return (*report)["differenceCount"] > 0 ? ExitStatus::Finding : ExitStatus::Fine;
}

} // namespace

Command compareCommand(CLI::App& parent, std::span<char*> arguments)
{
    const auto options = std::make_shared<CompareOptions>();
    options->arguments = arguments;
    CLI::App* app = parent.add_subcommand(
        "compare", "Set two versions of the rules, the map or a unit side by side, on one match or many");
    addAgainstOptions(*app, options->against);
    app->add_option("--top", options->top, "Keep the N largest differences (all of one file; 20 of many)")
        ->type_name("N")
        ->check(CLI::NonNegativeNumber.description(""));
    addClipsOption(*app, options->clips);
    addStudyOptions(*app, *options);
    return {app, [options] { return runCompare(*options); }};
}

} // namespace sightline
