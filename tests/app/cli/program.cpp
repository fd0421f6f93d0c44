#include "tests/app/cli/program.h"

#include "core/foundation/platform.h"

#include <cstdlib>
#include <regex>

#ifdef _WIN32
#include <io.h>
#else
#include <sys/wait.h>
#endif

namespace sightline {

ProgramResult runProgram(const Words& arguments)
{
    // Whether a run is slow enough to report its progress is up to the machine.
    static const std::regex kProgress(R"([-\w :%]+ after \d+ s\. Ctrl\+C stops it\.\n)");
    ProgramResult result = runTool(SIGHTLINE_PROGRAM, arguments);
    if (result.err.find("Ctrl+C") != std::string::npos)
        result.err = std::regex_replace(result.err, kProgress, "");
    return result;
}

#ifdef _WIN32
/// No shell stands between, since cmd.exe has no quoting that passes every word. The tool inherits our own streams.
ProgramResult runTool(const std::string& tool, const Words& arguments)
{
    const Scratch scratch;
    const auto divert = [&](int stream, const char* name) {
        std::FILE* file = _wfopen((scratch / name).c_str(), L"wb");
        const int own = _dup(stream);
        _dup2(_fileno(file), stream);
        std::fclose(file);
        return std::shared_ptr<void>(nullptr, [=](void*) {
            _dup2(own, stream);
            _close(own);
        });
    };
    std::vector<std::string> command{tool};
    command.insert(command.end(), arguments.begin(), arguments.end());
    std::fflush(nullptr);
    const auto out = divert(1, "out");
    const auto err = divert(2, "err");
    return {runToEnd(command, false), contentOf(scratch / "out"), contentOf(scratch / "err")};
}
#else
ProgramResult runTool(const std::string& tool, const Words& arguments)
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
#endif

} // namespace sightline
