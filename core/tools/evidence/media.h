#pragma once

#include "core/foundation/files.h"
#include "core/tools/evidence/anonymise.h"

#include <vector>

namespace sightline {

/// Clips as player.html takes them.

/// One that lies beside the page.
Json linkedClip(const Path& name);

/// A list that holds the clips themselves, so that the page still travels as one file. For an anonymous page, a clip
/// that is not marked as anonymous is refused.
Json embeddedClips(const std::vector<Path>& clips, Privacy privacy = Privacy::Named);

/// Adds a remark that players pass over. Nothing else could tell that a picture shows no name.
void markAsAnonymous(const Path& clip);
bool isMarkedAnonymous(const Path& clip);

} // namespace sightline
