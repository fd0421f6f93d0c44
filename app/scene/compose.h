#pragma once

#include "app/scene/draw_list.h"
#include "app/scene/guides.h"

namespace sightline {

DrawList compose(const ViewModel& viewModel, const ViewOptions& options);

void addVehicle(DrawList& list, const UnitStats& stats, const Pose& pose, const QColor& colour);

Glyph glyphOf(TeamIndex team);

/// How one kind of ray is told apart: by colour, dashes and a glyph together.
struct RayLook {
    QColor colour;
    Qt::PenStyle style = Qt::SolidLine;
    Glyph glyph = Glyph::Dot;
    const char* name = "";
};

/// Open, through foliage, uncertain, blocked.
std::array<RayLook, 4> rayLooks();
RayLook lookOf(const SightLine& line);

} // namespace sightline
