#pragma once

#include "core/foundation/json.h"
#include "core/tools/compare/against.h"
#include "core/tools/map_survey/shading.h"

namespace sightline {

/// All that `survey` is asked.
struct SurveyQuestion {
    Source source; ///< With no map, that of the first match.
    Against against;
    std::vector<Path> matches;

    std::optional<UnitClass> unitClass;
    std::string vehicle; ///< A row of the source's tables.
    std::optional<double> viewRange;
    std::optional<double> camo;
    std::string mind;

    std::optional<Vec3> from; ///< With none, every place is ranked.
    Posture posture = Posture::Still; ///< Which the picture and the main figures are of.
    std::optional<double> facing;
    std::optional<double> step;
    std::vector<std::string> starts;
};

struct MapSurvey {
    struct Side {
        MatchContext context;
        Survey shading;
    };

    Json report;
    std::vector<Side> sides; ///< A, and B if there is one.
};

MapSurvey surveyMap(const SurveyQuestion& question, const RunOptions& options);

} // namespace sightline
