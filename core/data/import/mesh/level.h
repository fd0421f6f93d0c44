#pragma once

#include "core/data/match/map_options.h"

namespace sightline {

/// A named piece of a mesh file, in the file's own axes.
struct LevelPart {
    std::string name;
    std::vector<std::string> within = {}; ///< The names of what holds it, which count as its own.
    Mesh mesh = {};
    std::vector<std::pair<std::size_t, std::string>> materials = {}; ///< Each from that triangle on.
};

/// Whether a name is one of the words, or holds one whole. "Street_01" does not hold "tree"; "PineTrees.003" does.
bool holdsWord(std::string_view name, const std::vector<std::string>& words);

/// Places the parts: solids, or foliage where their names say so.
MapFile mapFromLevel(std::vector<LevelPart> parts, const MapOptions& options);

} // namespace sightline
