#pragma once

#include "tests/support/files.h"

#include <nlohmann/json.hpp>

namespace sightline {

struct ProgramResult {
    int status = 0;
    std::string out;
    std::string err;

    nlohmann::json json() const { return nlohmann::json::parse(out); }
};

#ifdef _WIN32
/// There is always a display, files have no modes, and MinGW's std::filesystem makes no symbolic links.
constexpr bool kOnWindows = true;
/// A path holds wide letters there, so it does not become a string by itself.
struct CommandWord : std::string {
    using std::string::basic_string;
    CommandWord(std::string text)
        : std::string(std::move(text))
    {
    }
    CommandWord(const Path& path)
        : std::string(path.string())
    {
    }
};
#else
constexpr bool kOnWindows = false;
using CommandWord = std::string;
#endif
using Words = std::vector<CommandWord>;

ProgramResult runTool(const std::string& tool, const Words& arguments);

/// Runs the real `sightline`, with no display.
ProgramResult runProgram(const Words& arguments);

} // namespace sightline
