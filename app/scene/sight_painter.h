#pragma once

#include "app/scene/overlay.h"

namespace sightline {

/// The reticle and the instruments round it, over a picture taken through the sight.
void paintSight(QPainter& painter, const SightDisplay& display, const Camera& camera);

} // namespace sightline
