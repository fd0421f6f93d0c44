#pragma once

#include "app/scene/overlay.h"

namespace sightline {

/// The list's close-up, if it has one, in a corner where it hides no selected unit and nothing of `taken`. Returns the
/// area that it covers.
QRectF paintInset(QPainter& painter, const DrawList& list, const Projection& projection, std::span<const QRectF> taken);

} // namespace sightline
