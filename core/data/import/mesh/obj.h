#pragma once

#include "core/data/import/mesh/level.h"

namespace sightline {

/// The vertices, faces, objects and groups of an OBJ file, in doubles: floats step 3 cm on a national grid.
std::vector<LevelPart> readObj(const Path& path);

} // namespace sightline
