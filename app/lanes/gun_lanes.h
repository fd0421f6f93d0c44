#pragma once

#include "app/lanes/curves.h"

namespace sightline {

enum class GunLane { Mode, Range, Lead, LayingError, Loading, Lases, Refusals, Damage };
constexpr auto namesOf(GunLane)
{
    return std::array{"mode", "range in use", "lead", "laying error", "loading", "lases", "refused triggers", "damage"};
}

void paintGunLane(QPainter& painter, GunLane lane, const Traced& traced, const Execution& execution, const QRectF& area,
    const TimeAxis& axis);
std::vector<CurveCaption> gunCaptions(GunLane lane, const std::optional<GunValues>& now);

} // namespace sightline
