#pragma once

#include "core/data/rules/keys.h"
#include "core/data/rules/rules.h"

namespace sightline {

/// The values that one number may take.
struct SearchSpace {
    double usual = 0; ///< The present value, which is kept if no other is better.
    double lowest = 0;
    double highest = 0;
    double scale = 1; ///< What counts as a large change.
    double step = 1;
    bool whole = false;

    SearchSpace finer() const { return {usual, lowest, highest, scale, whole ? step : step / 10, whole}; }
};

/// Nothing for a rule that is no finite number.
std::optional<SearchSpace> searchSpaceOf(const RuleKey& key);
/// Of "viewRange" or "camo".
SearchSpace searchSpaceOf(std::string_view figure, double usual);

struct FoundNumber {
    double value = 0;
    std::optional<double> low; ///< All from here to `high` fit as well. An end that nothing bounds is empty.
    std::optional<double> high;
    double misfit = 0;

    /// "0.43 to 0.46", "at least 412" or "any value".
    std::string rangeWords() const;
};

/// Finds the stretch of least misfit, for a misfit that falls and then rises, and may be flat anywhere. It first looks
/// `stride` either side of `start`. The value is the roundest in the stretch, or its one bounded end.
FoundNumber searchNumber(
    const SearchSpace& space, double start, double stride, const std::function<double(double)>& misfitAt);

} // namespace sightline
