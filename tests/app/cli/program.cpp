#include "tests/app/cli/program.h"

#include <sys/wait.h>

#include <cstdlib>

namespace sightline {

ProgramResult runProgram(const std::vector<std::string>& arguments)
{
    return runTool(SIGHTLINE_PROGRAM, arguments);
}

ProgramResult runTool(const std::string& tool, const std::vector<std::string>& arguments)
{
    const auto quoted = [](const std::string& word) {
        std::string text = " '";
        for (const char letter : word)
            text += letter == '\'' ? "'\\''" : std::string(1, letter);
        return text + "'";
    };
    const Scratch scratch;
    std::string command = "env -u DISPLAY -u WAYLAND_DISPLAY -u QT_QPA_PLATFORM" + quoted(tool);
    for (const std::string& argument : arguments)
        command += quoted(argument);
    const int status
        = std::system((command + " >" + quoted(scratch / "out") + " 2>" + quoted(scratch / "err")).c_str());
    return {WEXITSTATUS(status), contentOf(scratch / "out"), contentOf(scratch / "err")};
}

} // namespace sightline
