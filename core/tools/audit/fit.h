#pragma once

#include "core/data/import/source.h"
#include "core/tools/audit/audit.h"
#include "core/tools/audit/number_search.h"

namespace sightline {

struct FittedValue : FoundNumber {
    std::string key; ///< A rule, "viewRange" or "camo".
    std::string unit = {}; ///< A vehicle type, or the id of a unit that has none; empty for a rule.
    bool isOfAType = false;
    SearchSpace space = {};

    bool isBounded() const { return low || high; }
    std::string label() const { return unit.empty() ? key : fmt::format("{} of {}", key, unit); }
};

struct Fitting {
    std::vector<FittedValue> values;
    Agreement before;
    Agreement after;
    /// On a quarter of the claims, before and after a fit to the rest.
    Agreement heldOutBefore;
    Agreement heldOutAfter;
    Rules rules; ///< The first recording's, with the values.

    /// One for each value, and then how well they agree.
    std::vector<std::string> lines() const;
};

/// Finds the values of these rules that explain the recordings' claims best. With no keys, it finds each vehicle type's
/// missing view range and camouflage.
Fitting fitToClaims(
    const std::vector<Source>& sources, const std::vector<std::string>& keys, const RunOptions& options);

/// As a rule file, or as a table of figures. A value that the claims do not bound is left out.
void saveFitting(const Fitting& fitting, const Path& path);

} // namespace sightline
