#pragma once

#include "core/tools/audit/number_search.h"
#include "core/tools/audit/witnesses.h"

namespace sightline {

/// A rule or a figure that may be worth fitting to the whole match.
struct Lead {
    Diagnosis diagnosis; ///< With the value to start from.
    std::optional<SearchSpace> space; ///< Nothing for a choice.
    double misfit = 0;
};

/// The objects, tags and kinds of cover without which the most disputed checks would pass.
std::vector<Diagnosis> ignoredThings(const Witnesses& witnesses, const Execution& audited);

/// The figures, and the rules that act at once, that fit the witnesses best.
std::vector<Lead> leadsFrom(const Witnesses& witnesses, const Execution& audited);

/// The rules that act through the past, of which single checks say nothing.
std::vector<Lead> rulesOverTime(const Execution& audited);

} // namespace sightline
