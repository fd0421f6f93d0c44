#pragma once

#include "app/scene/camera.h"
#include "app/scene/triangles.h"

namespace sightline {

/// Strokes as strips that face the camera, and are as many pixels wide all along.
struct Ribbons {
    Vertices whole; ///< For where nothing stands in front.
    Vertices dashed; ///< For where something does.
};

/// Of the strokes that are `inDepth`. `near` is the depth at which the picture begins.
Ribbons ribbonsOf(std::span<const Stroke> strokes, const Camera& camera, const Vec3& origin, double near);

} // namespace sightline
