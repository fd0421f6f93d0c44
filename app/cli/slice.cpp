#include "core/tools/evidence/slice.h"
#include "app/cli/command.h"
#include "app/options/output.h"

namespace sightline {
namespace {

struct SliceOptions : OutputOptions {
    std::string from;
    std::string to;
    std::vector<std::string> units;
};

struct PinOptions : OutputOptions {
    QuestionOptions question;
    std::string note;
};

ExitStatus runSlice(const SliceOptions& options)
{
    Copier copier(options.source, options.output, options.privacy);
    const auto match = loadAloud(options).match;
    std::vector<UnitIndex> units;
    units.reserve(options.units.size());
    for (const std::string& name : options.units)
        units.push_back(match->findUnit(name));
    const Tick first = match->parseTime(options.from);
    return saveAloud(copier, sliceOf(*match, first, match->parseTime(options.to), units), *match, options);
}

ExitStatus runPin(const PinOptions& options)
{
    Copier copier(options.source, options.output, options.privacy);
    const Execution execution = execute(options);
    return saveAloud(copier,
        pinned(execution, questionFrom(options.question, execution), options.note, options.threads), execution.match(),
        options);
}

} // namespace

Command sliceCommand(CLI::App& parent)
{
    const auto [command, options] = recordingCommand(
        parent, "slice", "Cut out a replay that gives the original's verdicts in a time range", runSlice);
    command.app->add_option("--from", options->from, "Where it opens")->required()->type_name("TIME");
    command.app->add_option("--to", options->to, "Where it ends")->required()->type_name("TIME");
    command.app->add_option("--units", options->units, "Keep only these")
        ->type_name("A,B")
        ->delimiter(',')
        ->allow_extra_args(false);
    addOutputOptions(*command.app, *options, "X.slr");
    return command;
}

Command pinCommand(CLI::App& parent)
{
    const auto [command, options]
        = recordingCommand(parent, "pin", "Save a settled verdict as a small replay that `verify` checks", runPin);
    addQuestionOptions(*command.app, options->question);
    command.app->get_option("--target")->required();
    command.app->add_option("--note", options->note, "Why it matters, such as a ticket's number")->type_name("TEXT");
    addOutputOptions(*command.app, *options, "X.slr");
    return command;
}

} // namespace sightline
