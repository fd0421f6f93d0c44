#pragma once

#include "core/tools/corpus/study.h"

namespace sightline {

/// A study's report with each file by its name alone, for a page that will be passed on.
Json withoutFolders(Json report, const Study& study);

/// With its files as "match-1" and so on, in the order of its list, and no other path at all.
Json withoutPaths(Json report, const Study& study);

} // namespace sightline
