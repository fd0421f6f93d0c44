#pragma once

#include "core/tools/compare/signals.h"
#include "core/tools/figures/drawing.h"
#include "core/tools/overlays/survey.h"

#include <map>

namespace sightline {

/// Where on one map units are seen for longer under B than under A, and where for less.
struct HeatMap {
    using Cell = std::pair<std::int64_t, std::int64_t>; ///< East and north, from the world's origin.

    std::string name;
    double side = 1; ///< Of a cell.
    std::map<Cell, std::int64_t> milliseconds; ///< Whole, so that matches add up alike in any order.
    std::size_t matches = 1;
    /// The map itself, at two letters to a cell's side, in rows from the south: a digit for the light on the ground,
    /// "#" for a solid, "*" for foliage, and a space off the map.
    Cell corner;
    std::vector<std::string> ground;

    /// Equal for matches on one map.
    std::string identity() const;
    HeatMap& operator+=(const HeatMap& other);
};

/// Each tick of a difference in who is seen counts where its target stood.
HeatMap heatMapOf(const MatchContext& context, std::span<const Difference> differences);

Json toJson(const HeatMap& heat);
HeatMap heatMapFrom(const Json& json);

/// To lay over the ground of the views.
Survey surveyOf(const HeatMap& heat);
/// With its own ground and key.
Drawing heatFigure(const HeatMap& heat);

} // namespace sightline
