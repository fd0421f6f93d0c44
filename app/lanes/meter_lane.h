#pragma once

#include "app/lanes/time_axis.h"
#include "core/tools/encounters/encounters.h"

class QPainter;

namespace sightline {

/// A meter takes three rows, one for each band between its thresholds. Band 0 is the lowest.
constexpr int kMeterBands = 3;

/// "look, over 40".
QString bandWords(Mind mind, int band, const Rules& rules);

/// Paints one band's row of the curve, with each stretched second marked. Side B's curve is dashed.
void paintMeterBand(QPainter& painter, const QRectF& row, int band, const TimeAxis& axis, UnitIndex guard,
    UnitIndex target, const Execution& execution, std::span<const Encounter> encounters, bool ofB);

} // namespace sightline
