#pragma once

#include "core/tools/map_survey/footprints.h"
#include "core/tools/map_survey/ranking.h"
#include "core/tools/overlays/survey.h"

namespace sightline {

/// What a survey found, as colours and marks over the ground.

/// "still", "moving", "just after firing".
std::string_view postureWords(Posture posture);

Survey shadingOf(const Duel& duel, const Places& places, const Outlook& outlook);

/// The shades are shares of `top`, so that two pictures can share a scale.
Survey shadingOf(const Duel& duel, const Places& places, const PlaceRanking& ranking, double top);

void addMarks(Survey& survey, std::span<const Debt> debts, const Map& map);
void addMarks(Survey& survey, const Footprints& footprints, const Places& places);

} // namespace sightline
