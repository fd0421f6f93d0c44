#pragma once

#include "app/options/options.h"
#include "core/analysis/json.h"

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
    app->add_option("FILE", options->source.file, "A replay, a match log or a World of Tanks replay")
        ->required()
        ->type_name("");
    addCommonOptions(*app, *options);
    return {{app, [options, run] { return run(*options); }}, options.get()};
}

/// Loads the recording and prints its warnings.
Loaded loadAloud(const CommonOptions& options);
Execution execute(const CommonOptions& options);

Command openCommand(CLI::App& parent, std::span<char*> arguments);
Command infoCommand(CLI::App& parent);
Command importCommand(CLI::App& parent);
Command exportCommand(CLI::App& parent);
Command eventsCommand(CLI::App& parent);
Command explainCommand(CLI::App& parent);
Command stateCommand(CLI::App& parent);
Command rulesCommand(CLI::App& parent);
Command generateCommand(CLI::App& parent);

} // namespace sightline
