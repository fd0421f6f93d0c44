#pragma once

#include "core/data/rules/rules.h"

#include <functional>

namespace sightline {

/// The unit of a number, and the values that make sense for it.
struct Measure {
    std::string_view unit;
    double lowest = 0;
    double highest = 0;
    bool fraction = false; ///< 30 is then most likely a slip for 0.30.
};

/// One of several named values.
struct Choice {
    std::vector<std::string> names;
    std::size_t current = 0;
    std::function<void(std::size_t)> choose;
};

/// One rule, bound to its value in a rule set.
struct RuleKey {
    using Value
        = std::variant<double*, int*, bool*, Choice, Formula*, std::vector<IntervalRow>*, std::vector<DragRow>*>;

    std::string name;
    Value value;
    Measure measure;
    std::string_view help;
};

/// Every key, in the order of the manual. The values point into `rules`.
std::vector<RuleKey> keysOf(Rules& rules);

} // namespace sightline
