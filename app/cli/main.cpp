#include "app/cli/command.h"
#include "app/options/output.h"
#include "core/foundation/output_file.h"
#include "core/foundation/platform.h"

#include <sstream>

namespace sightline {
namespace {

[[noreturn]] void refuseUsage(
    const CLI::App& app, const CLI::ParseError& error, const std::vector<Command>& commands, std::span<char*> arguments)
{
    if (!app.get_subcommands().empty())
        refuse("{}; see `sightline {} --help`", error.what(), app.get_subcommands().front()->get_name());
    std::vector<std::string> names;
    names.reserve(commands.size());
    for (const Command& command : commands)
        names.push_back(command.app->get_name());
    const std::string hint = didYouMean(arguments[1], names);
    refuse("\"{}\" is not a command{}", arguments[1], hint.empty() ? "; the commands are " + listed(names) : hint);
}

ExitStatus runCommandLine(std::span<char*> arguments)
{
    CLI::App app("Sightline re-executes a recorded match and explains who saw whom.", "sightline");
    app.set_version_flag("--version", "sightline " SIGHTLINE_VERSION);
    app.require_subcommand(1);
    const std::vector commands{openCommand(app, arguments), infoCommand(app), validateCommand(app), eventsCommand(app),
        explainCommand(app), stateCommand(app), traceCommand(app), shotsCommand(app), encountersCommand(app),
        viewshedCommand(app), surveyCommand(app, arguments), importCommand(app), exportCommand(app), rulesCommand(app),
        generateCommand(app), findCommand(app), auditCommand(app), fitCommand(app), sliceCommand(app),
        reportCommand(app), clipCommand(app, arguments), pinCommand(app), verifyCommand(app),
        compareCommand(app, arguments), sweepCommand(app, arguments), divergeCommand(app), referenceCommand(app)};
    if (arguments.size() < 2) {
        if (SIGHTLINE_WORKBENCH && hasDisplay())
            becomeSibling("sightline-workbench", {});
        fmt::print(stderr, "{}", app.help());
        return ExitStatus::Unusable;
    }
    try {
        parseArguments(app, static_cast<int>(arguments.size()), arguments.data());
    } catch (const CLI::Success& success) {
        std::ostringstream help; // A console of Windows takes UTF-8 from fmt, but not from std::cout.
        app.exit(success, help);
        fmt::print("{}", help.str());
        return ExitStatus::Fine;
    } catch (const CLI::ParseError& error) {
        refuseUsage(app, error, commands, arguments);
    }
    const Heartbeat heartbeat;
    const ExitStatus status
        = std::ranges::find_if(commands, [](const Command& command) { return command.app->parsed(); })->run();
    if (std::fflush(stdout) != 0)
        refuse("cannot write to standard output");
    return status;
}

} // namespace
} // namespace sightline

int main(int count, char** arguments)
{
    using namespace sightline;
    keepLineEnds();
    guardFiles();
    try {
        return static_cast<int>(runCommandLine({arguments, static_cast<std::size_t>(count)}));
    } catch (const std::bad_alloc&) {
        std::fputs("error: there is not enough memory for this input\n", stderr);
    } catch (const std::exception& error) {
        complain(std::string("error: ") + error.what());
    }
    return static_cast<int>(ExitStatus::Unusable);
}
