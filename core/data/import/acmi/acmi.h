#pragma once

#include "core/data/replay/intake.h"
#include "core/foundation/files.h"
#include "core/foundation/progress.h"

/// Tacview's flight recordings, version 2.
namespace sightline::acmi {

bool startsLikeRecording(std::string_view firstBytes);

/// Plain, or in a ZIP or a 7z.
Match importRecording(const Path& path, const Progress& progress = {}, const Overflow& overflow = {});

} // namespace sightline::acmi
