#include "app/cli/command.h"
#include "app/cli/sibling.h"

#include <unistd.h>

#include <cstring>

namespace sightline {
namespace {

ExitStatus startWorkbench(const OpenOptions& options, std::span<char*> arguments)
{
    const auto isSet = [](const char* name) { return std::getenv(name) != nullptr && *std::getenv(name) != '\0'; };
    if (!options.screenshot.empty())
        checkOutput(options.screenshot, ".png", options.common.source);
    if (!options.common.source.file.empty() && !options.follow)
        openFile(options.common.source.file);
    if (!isSet("DISPLAY") && !isSet("WAYLAND_DISPLAY") && !isSet("QT_QPA_PLATFORM")) {
        if (options.screenshot.empty())
            refuse("there is no display for the workbench; `sightline explain` and `sightline events` need none");
        setenv("QT_QPA_PLATFORM", "offscreen", 1);
    }
    becomeSibling("sightline-workbench", arguments);
}

} // namespace

Command openCommand(CLI::App& parent, std::span<char*> arguments)
{
    const auto options = std::make_shared<OpenOptions>();
    CLI::App* app = parent.add_subcommand("open", "Show a match in the workbench");
    addOpenOptions(*app, *options);
    return {app, [options, arguments] { return startWorkbench(*options, arguments); }};
}

} // namespace sightline
