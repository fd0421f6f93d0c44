#pragma once

#include "core/base/files.h"

#include <vector>

namespace sightline {

/// A player or a picture for a clip that lies beside the page.
std::string linkedClip(const Path& name);
/// A section that holds the clips themselves, so that the page still travels as one file.
std::string embeddedClips(const std::vector<Path>& clips);

} // namespace sightline
