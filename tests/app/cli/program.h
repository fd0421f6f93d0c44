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

ProgramResult runTool(const std::string& tool, const std::vector<std::string>& arguments);

/// Runs the real `sightline`, with no display.
ProgramResult runProgram(const std::vector<std::string>& arguments);

} // namespace sightline
