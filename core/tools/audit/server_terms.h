#pragma once

#include "core/tools/audit/audit.h"

namespace sightline {

/// A figure that the server recorded with a check, and that differs from ours.
struct TermDifference {
    std::size_t claim = 0;
    std::string name;
    double theirs = 0;
    double ours = 0;
};

/// For each claim with terms that differ, the first of them in the order of the sum, so causes come before effects.
std::vector<TermDifference> termDifferences(const Execution& execution);

} // namespace sightline
