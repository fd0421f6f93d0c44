#pragma once

#include "core/tools/map_survey/map_survey.h"

namespace sightline {

/// Each side's map from above, under its title and key. It needs a QGuiApplication, and no OpenGL.
void saveSurveyPicture(const MapSurvey& survey, const Path& path);

} // namespace sightline
