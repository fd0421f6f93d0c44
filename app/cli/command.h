#pragma once

#include "app/options/options.h"
#include "core/data/replay/spool.h"
#include "core/tools/evidence/copy.h"
#include "core/tools/explain/question.h"
#include "core/tools/json/match_json.h"
#include "core/tools/validate/steps.h"

#include <CLI/CLI.hpp>

namespace sightline {

enum class ExitStatus { Fine = 0, Finding = 1, Unusable = 2 };

/// A subcommand, and what to run once its flags are parsed.
struct Command {
    CLI::App* app = nullptr;
    std::function<ExitStatus()> run;
};

/// A command that reads one recording. `Options` holds or is CommonOptions.
template <class Options = CommonOptions>
std::pair<Command, Options*> recordingCommand(
    CLI::App& parent, const char* name, const char* description, ExitStatus (*run)(const Options&))
{
    const auto options = std::make_shared<Options>();
    CLI::App* app = parent.add_subcommand(name, description);
    app->add_option("FILE", options->source.file, kRecordingHelp)->required()->type_name("");
    addCommonOptions(*app, *options);
    return {{app, [options, run] { return run(*options); }}, options.get()};
}

struct OutputOptions : CommonOptions {
    Path output;
    Privacy privacy = Privacy::Named;
};

void addOutputOptions(CLI::App& app, OutputOptions& options, const std::string& example);

void addClipsOption(CLI::App& app, std::vector<Path>& clips);

/// Saves `copy` with the notes of its original, and reports it.
ExitStatus saveAloud(Copier& copier, Match copy, const Match& original, const OutputOptions& options);

Json stepJson(const IntegrationStep& step);

ExitStatus explainTickets(const Path& table, const Path& output, const CommonOptions& options);

/// Loads and inspects the recording, and prints its doubts.
MatchContext loadAloud(const CommonOptions& options);
Execution execute(const CommonOptions& options, Purpose purpose = Purpose::Once);

/// becomeSibling, for which this program may have to wait in silence.
[[noreturn]] void handOverTo(std::string_view sibling, std::span<char*> arguments);

Command openCommand(CLI::App& parent, std::span<char*> arguments);
Command infoCommand(CLI::App& parent);
Command validateCommand(CLI::App& parent);
Command importCommand(CLI::App& parent);
Command exportCommand(CLI::App& parent);
Command eventsCommand(CLI::App& parent);
Command divergeCommand(CLI::App& parent);
Command referenceCommand(CLI::App& parent);
Command explainCommand(CLI::App& parent);
Command stateCommand(CLI::App& parent);
Command traceCommand(CLI::App& parent);
Command rulesCommand(CLI::App& parent);
Command generateCommand(CLI::App& parent);
Command findCommand(CLI::App& parent);
Command shotsCommand(CLI::App& parent);
Command encountersCommand(CLI::App& parent);
Command viewshedCommand(CLI::App& parent);
Command surveyCommand(CLI::App& parent, std::span<char*> arguments);
Command auditCommand(CLI::App& parent);
Command fitCommand(CLI::App& parent);
Command sliceCommand(CLI::App& parent);
Command reportCommand(CLI::App& parent);
Command clipCommand(CLI::App& parent, std::span<char*> arguments);
Command pinCommand(CLI::App& parent);
Command verifyCommand(CLI::App& parent);
Command compareCommand(CLI::App& parent, std::span<char*> arguments);
Command sweepCommand(CLI::App& parent, std::span<char*> arguments);

} // namespace sightline
