#pragma once

#include "core/tools/figures/drawing.h"

#include <functional>
#include <map>

namespace sightline {

using Outline = std::vector<Drawing::Point>;

/// The outlines of whatever lies in a picture that runs from 0 to 1 each way. `thingsAt` numbers the things at a
/// point. Edges are found exactly down each of `columns` columns; what is under half a column high may be missed.
std::map<int, std::vector<Outline>> silhouettesOf(
    int columns, const std::function<std::vector<int>(const Drawing::Point&)>& thingsAt);

} // namespace sightline
