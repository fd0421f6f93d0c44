#pragma once

#include "core/data/import/source.h"
#include "core/tools/compare/comparison.h"
#include "core/tools/evidence/anonymise.h"
#include "core/tools/json/match_json.h"

namespace sightline {

/// One question to put to many matches: A against B, or one key at several values.
struct Study {
    Source source; ///< A's maps, figures and rules. Its file is not used.
    Against against;
    std::string key; ///< For a sweep.
    std::vector<std::string> values;
    std::size_t mostDifferences = 20; ///< The largest are kept.

    Privacy privacy = Privacy::Named; ///< Of players. The report's paths are hidden apart; see report_paths.h.

    bool isSweep() const { return !key.empty(); }
    std::size_t sides() const { return isSweep() ? values.size() : 2; }
};

/// Changes with anything that could change a match's result, but for the match. It refuses mistakes in the rules.
std::string fingerprintOf(const Study& study);

/// All that one match adds to a study, and nothing of where or when it was worked out.
Json studyMatch(const Study& study, const Path& file, const RunOptions& options);

} // namespace sightline
