#pragma once

#include "app/clip/film.h"
#include "core/foundation/progress.h"

namespace sightline {

struct ClipResult {
    int frames = 0;
    std::uintmax_t bytes = 0;
    bool squeezed = false; ///< Quality was given up for the size limit.
};

/// Encodes one small frame, so that a missing program or codec is known before anything is rendered.
void checkEncoder(ClipFormat format);

/// Renders and encodes at once, in a scratch folder; `output` appears only when it is whole. A .png is the key frame.
/// `progress` is heard on the calling thread, after each frame and while waiting.
ClipResult exportClip(Film& film, const Path& output, const Progress& progress = {});

} // namespace sightline
