#pragma once

#include "core/data/import/source.h"
#include "core/tools/corpus/study.h"
#include "core/tools/json/match_json.h"

namespace sightline {

/// Refuses a name that saveStudy should not or could not write, before a long run is spent on it.
void checkStudyOutput(const Path& path, const Source& source);

/// Writes a study's report as a page, a table or JSON, by the name's extension. A page holds the `clips`, and
/// names no folder.
void saveStudy(const Json& report, const Study& study, const Path& path, const std::vector<Path>& clips = {});

} // namespace sightline
