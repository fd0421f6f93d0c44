#pragma once

#include "core/tools/explain/explain.h"

namespace sightline {

/// One line of two explanations of the same check, side by side.
struct ContrastRow {
    std::string name;
    std::string a;
    std::string b;
    bool total = false;

    bool differs() const { return a != b; }
};

std::vector<ContrastRow> contrastOf(const Explanation& a, const Explanation& b);

} // namespace sightline
