#pragma once

#include "core/data/import/source.h"

namespace sightline {

struct Verification {
    enum class Result { Passed, Failed, Unreadable, Unknown };

    Path file;
    std::string name;
    Result result = Result::Passed;
    std::string message;
};

/// Checks the expectations of every recording in a folder and below it, each with the maps, figures and rules of
/// `overrides`. A folder with no expectation is refused.
std::vector<Verification> verifyFolder(const Path& folder, const Source& overrides, int threads);

std::string junitOf(const std::vector<Verification>& verifications);

} // namespace sightline
