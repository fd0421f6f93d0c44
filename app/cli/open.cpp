#include "app/cli/command.h"
#include "core/foundation/platform.h"

#include <cstdlib>

namespace sightline {
namespace {

ExitStatus startWorkbench(const OpenOptions& options, std::span<char*> arguments)
{

    if (!options.screenshot.empty())
        checkOutput(options.screenshot, ".png", options.common.source);
    if (!options.common.source.file.empty() && !options.follow)
        openFile(options.common.source.file);
    if (!hasDisplay() && std::getenv("QT_QPA_PLATFORM") == nullptr && options.screenshot.empty())
        refuse("there is no display for the workbench; `sightline explain` and `sightline events` need none");
    handOverTo("sightline-workbench", arguments.subspan(2));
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
