#pragma once

#include "app/lanes/curves.h"

namespace sightline {

/// The distance against the distance within which the observer sees, over the stretches in which a check would pass.
void paintDistances(QPainter& painter, const Traced& traced, const QRectF& area, const TimeAxis& axis);
std::vector<CurveCaption> distanceCaptions(const PairValues& now, const std::string& observer);

/// What hides the target, stacked upward; what gives it away, stacked downward; and their sum.
void paintCamouflage(QPainter& painter, const Traced& traced, const QRectF& area, const TimeAxis& axis);
std::vector<CurveCaption> camouflageCaptions(const PairValues& now);

/// The first few figures that change and belong to no sum, such as the terms of a studio's sense.
std::vector<std::string_view> looseFiguresOf(const Traced& traced);
void paintFigure(
    QPainter& painter, const Traced& traced, std::string_view name, const QRectF& area, const TimeAxis& axis);
CurveCaption figureCaption(const PairValues& now, std::string_view name);

} // namespace sightline
