#include "app/cli/command.h"

#include <unistd.h>

#include <cstring>

namespace sightline {
namespace {

/// The workbench is a program of its own, so that the other commands never wait for Qt to load.
ExitStatus startWorkbench(const OpenOptions& options, std::span<char*> arguments)
{
    const auto isSet = [](const char* name) { return std::getenv(name) != nullptr && *std::getenv(name) != '\0'; };
    if (!options.screenshot.empty())
        checkOutput(options.screenshot, ".png", options.common.source);
    if (!options.common.source.file.empty())
        openFile(options.common.source.file);
    if (!isSet("DISPLAY") && !isSet("WAYLAND_DISPLAY") && !isSet("QT_QPA_PLATFORM")) {
        if (options.screenshot.empty())
            refuse("there is no display for the workbench; `sightline explain` and `sightline events` need none");
        setenv("QT_QPA_PLATFORM", "offscreen", 1);
    }
    std::string program
        = (std::filesystem::read_symlink("/proc/self/exe").parent_path() / "sightline-workbench").string();
    std::vector<char*> passed{program.data()};
    passed.insert(passed.end(), arguments.begin() + 2, arguments.end());
    passed.push_back(nullptr);
    execv(program.c_str(), passed.data());
    refuse("cannot start the workbench, {}: {}", program, std::strerror(errno));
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
