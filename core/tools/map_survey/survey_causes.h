#pragma once

#include "core/tools/compare/comparison.h"
#include "core/tools/edits/match_edit.h"
#include "core/tools/map_survey/outlook.h"

namespace sightline {

/// Finds which of B's changes make a place's survey differ. In both contexts, the last unit is the one that is
/// surveyed.
class SurveyCauses {
public:
    /// What one changed rule, object or figure does alone.
    struct Cause {
        std::string key;
        std::string words;
        Areas change;
    };

    SurveyCauses(MatchContext a, MatchContext b, const Squares& squares);

    /// Those that do anything, the largest first. `a` and `b` are the place's surveys on each side.
    std::vector<Cause> of(const Outlook& a, const Outlook& b, const Progress& progress);

private:
    struct Side {
        Duel duel;
        Places places;
    };

    const Side& sideWith(const std::string& key, const std::function<MatchContext()>& make);
    std::vector<MatchEdit> likeliestEdits(const Outlook& a, const Outlook& b);

    MatchContext m_a;
    MatchContext m_b;
    Squares m_squares;
    std::vector<MatchEdit> m_edits;
    std::map<std::string, Side> m_sides; ///< A with one change, by its key.
};

Areas operator-(const Areas& after, const Areas& before);

} // namespace sightline
