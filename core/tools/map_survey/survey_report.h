#pragma once

#include "core/foundation/json.h"
#include "core/tools/map_survey/footprints.h"
#include "core/tools/map_survey/ranking.h"
#include "core/tools/map_survey/survey_causes.h"

namespace sightline {

/// The parts of `survey --json`, and the words that are made from them.

Json settingJson(const Duel& duel, const Places& places);
Json toJson(const Areas& areas);
Json toJson(const std::vector<Debt>& debts);
Json toJson(const PlaceRanking& ranking, const Places& places);
Json differenceJson(const Outlook& a, const Outlook& b, const std::vector<SurveyCauses::Cause>& causes);
void addFootprints(Json& report, const Footprints& footprints, const Places& places);

/// The answer in a sentence or two.
std::string surveyHeadline(const Json& report);

/// "bush-3 (4.1 ha) and wall-1 (320 m²)"; empty if there is nothing.
std::string owesWords(const Json& owes);

/// "Light tank (typical figures: 430 m, 0.22) … armored-0.21 … 4 m".
std::string settingWords(const Json& report);

} // namespace sightline
