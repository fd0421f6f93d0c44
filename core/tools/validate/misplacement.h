#pragma once

#include "core/data/match/doubt.h"
#include "core/data/match/map.h"

#include <functional>

namespace sightline {

/// A way in which a recording and its map can disagree about where things are.
struct Misplacement {
    const char* kind;
    std::string cause;
    std::string cure;
    std::function<Vec3(const Vec3&)> undo; ///< From a recorded point to where it belongs on the map.

    /// A wrong scale or up axis also spoils distances and the way that units stand.
    Touch touch() const
    {
        return {kind == std::string_view("centimetres") || kind == std::string_view("up-axis") ? Doubted::Unit
                                                                                               : Doubted::Map};
    }
};

/// The likelier first.
std::vector<Misplacement> misplacementsOn(const Map& map);

/// The one under which clearly more of the recording fits, if there is one. `fit` gives a share from 0 to 1.
std::optional<std::pair<Misplacement, double>> bestMisplacement(
    const Map& map, const std::function<double(const Misplacement&)>& fit, double needed);

} // namespace sightline
