#pragma once

#include "core/tools/figures/drawing.h"

#include <QPainter>

namespace sightline {

void paintDrawing(QPainter& painter, const Drawing& drawing);

} // namespace sightline
