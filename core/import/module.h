#pragma once

#include "core/match/map_options.h"

/// The one symbol of a map module. GDAL and Assimp take longer to load than most commands take to run,
/// so each lives in a module that is opened when a file needs it.
extern "C" [[gnu::visibility("default")]] sightline::MapFileReader sightlineMapReader();
