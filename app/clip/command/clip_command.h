#pragma once

#include "app/options/clip_options.h"

namespace sightline {

/// Makes the clip or the folder of clips, and reports it. `stopping` throws Cancelled once the user wants to stop.
void makeClips(const ClipOptions& options, const std::function<void()>& stopping);

} // namespace sightline
