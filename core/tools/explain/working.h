#pragma once

#include "core/tools/explain/flips.h"

namespace sightline {

/// All that follows an explanation's headline, but for its rays and notes. Every layout shows these sections.
struct Working {
    std::vector<Section> sections;
    bool borderline = false; ///< A few centimetres would reverse the headline.
};

/// The systems' own sections, with what would have changed each one's answer. `context` is the one that it was made in.
Working workingOf(const Explanation& explanation, const MatchContext& context);

/// The steps from a clear line to a lit indicator, as asked and the other way round.
Section bothWays(const Explanation& explanation, const Execution& execution);

} // namespace sightline
