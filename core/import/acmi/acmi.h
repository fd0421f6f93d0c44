#pragma once

#include "core/base/files.h"
#include "core/base/progress.h"
#include "core/replay/intake.h"

/// Tacview's flight recordings, version 2.
namespace sightline::acmi {

bool startsLikeRecording(std::string_view firstBytes);

/// Plain or zipped.
Match importRecording(const Path& path, const Progress& progress = {}, const Overflow& overflow = {});

} // namespace sightline::acmi
