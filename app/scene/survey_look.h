#pragma once

#include "app/scene/draw_list.h"

#include <QImage>

namespace sightline {

/// Two pixels a side for each spot, which is room for hatching, with the southern row first.
QImage imageOf(const Survey& survey);

/// With its marks and their key.
void addSurvey(DrawList& list, const std::shared_ptr<const Survey>& survey);

} // namespace sightline
