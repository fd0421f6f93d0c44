#pragma once

#include "core/tools/overlays/survey.h"

#include <QImage>

namespace sightline {

/// Two pixels a side for each spot, which is room for hatching, with the southern row first.
QImage imageOf(const Survey& survey);

} // namespace sightline
