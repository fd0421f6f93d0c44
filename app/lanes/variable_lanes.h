#pragma once

#include "app/lanes/time_axis.h"
#include "core/world/state/match_context.h"

#include <QPainter>

namespace sightline {

/// The values that the log gives one variable.
struct VariableTrack {
    std::string name;
    std::vector<Timed<VarValue>> values;
};

/// The unit's variables, and then the world's.
std::vector<VariableTrack> variableTracksOf(const MatchContext& context, UnitIndex unit);

/// A block for each value, with its words where they fit. A number's block is as high as its share of the greatest.
void paintVariable(QPainter& painter, const VariableTrack& track, const QRectF& area, const TimeAxis& axis);

} // namespace sightline
