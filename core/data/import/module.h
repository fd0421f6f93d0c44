#pragma once

#include "core/data/match/map_options.h"
#include "core/foundation/platform.h"

/// The one symbol of a map module. GDAL and the mesh codecs take longer to load than most commands take to run,
/// so each lives in a module that is opened when a file needs it.

extern "C" SIGHTLINE_MODULE_ENTRY sightline::MapFileReader sightlineMapReader();
