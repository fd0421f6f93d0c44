#pragma once

#include "core/tools/json/match_json.h"

namespace sightline {

/// Inline SVG from a report's rows of measures.

/// A as filled bars, B as an outline over them.
std::string distributionChart(const Json& row);
/// The change and its interval, against a line at no change. `reach` is the change at either edge.
std::string changeChart(const Json& change, double reach);
/// The mean and its interval at each value of the key.
std::string sweepChart(const Json& row, const Json& report);

} // namespace sightline
