#pragma once

#include "app/scene/draw_list.h"
#include "app/scene/guides.h"

namespace sightline {

struct ViewOptions {
    TeamIndex knownTo = kNoTeam; ///< Show only what this team knew.
    bool throughObserver = false; ///< The camera sits at the observer's spotter point, so its own hull is left out.
    bool throughSight = false; ///< The same for the gunner's sight.
    Overlays overlays = {};
    std::shared_ptr<const Survey> survey = {};
    Vec3 focus = {}; ///< Where the view looks. The densest overlays are drawn only round it.
};

DrawList compose(const ViewModel& viewModel, const ViewOptions& options);

void addVehicle(DrawList& list, const Body& body, const Pose& pose, const QColor& colour);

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
