#pragma once

#include "core/data/import/source.h"
#include "core/engine/execution.h"
#include "core/tools/ground/walk_grid.h"

namespace sightline {

/// Where the players of many matches stood, and where they were first spotted.
struct Footprints {
    struct Square {
        std::int64_t milliseconds = 0; ///< For which a living unit stood still in it.
        std::size_t firstSpots = 0;
    };

    std::map<std::size_t, Square> squares;
    std::size_t matches = 0;
    std::vector<std::pair<Path, std::string>> leftOut; ///< Each with why.
};

/// A match that has no map is played on the surveyed one. One on another map is left out. `source` gives the rules and
/// the figures.
Footprints footprintsOf(std::span<const Path> files, const Source& source, const Map& map, const Squares& squares,
    const RunOptions& options);

} // namespace sightline
