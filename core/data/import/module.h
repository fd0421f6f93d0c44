#pragma once

#include "core/data/match/map_options.h"

/// The one symbol of a map module. GDAL and the mesh codecs take longer to load than most commands take to run,
/// so each lives in a module that is opened when a file needs it.
#ifdef _WIN32
#define SIGHTLINE_MODULE_ENTRY __declspec(dllexport)
#else
#define SIGHTLINE_MODULE_ENTRY [[gnu::visibility("default")]]
#endif
extern "C" SIGHTLINE_MODULE_ENTRY sightline::MapFileReader sightlineMapReader();
