#pragma once

#include "core/data/match/map_options.h"

namespace sightline {

/// A named piece of a mesh file, in the file's own axes.
struct LevelPart {
    std::string name;
    std::string within = {}; ///< The names of what holds it, which can also make it foliage.
    Mesh mesh = {};
};

/// Whether a name holds one of the words whole. "Street_01" does not hold "tree"; "PineTree.003" does.
bool holdsWord(std::string_view name, const std::vector<std::string>& words);

/// Places the parts: a solid for each, or a foliage volume where its name says so.
Map mapFromLevel(std::vector<LevelPart> parts, const MapOptions& options);

} // namespace sightline
