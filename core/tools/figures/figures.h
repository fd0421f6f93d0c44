#pragma once

#include "core/tools/encounters/encounters.h"
#include "core/tools/figures/drawing.h"
#include "core/tools/figures/side_view.h"

namespace sightline {

/// One pair from above, over a stretch of time.
struct MapFilm {
    Drawing ground; ///< With all that stays as it is.
    std::vector<Drawing> frames; ///< To lay over it, one for each explanation.
};

/// Nothing if the pair is never placed. `shell` is a path to draw in each frame.
std::optional<MapFilm> mapFilm(
    std::span<const Explanation> explanations, const MatchContext& context, std::span<const Vec3> shell = {});

/// The pair's distance, and the distance within which it spots, where there is one. Each explanation has an equal
/// share of the width.
Drawing distanceFigure(std::span<const Explanation> explanations, const Clock& clock);

/// The ground, and what stands on it, along a ray. Heights are stretched to fill the picture, above one row of text.
Drawing profileFigure(const SideView& view, const SightLine& line, double width, double height, double textRow);

/// A stretch of time, laid across some of a drawing's width.
struct TimeSpan {
    double first = 0;
    double ticks = 1;
    double left = 0;
    double width = 1;

    double x(double tick) const { return left + (tick - first) / ticks * width; }
};

/// One pair's meter, in three bands of equal height, one for each threshold.
struct MeterPlot {
    static constexpr int kBands = 3;

    UnitIndex guard = kNoUnit;
    UnitIndex target = kNoUnit;
    TimeSpan span;
    double top = 0;
    double bandHeight = 1;
};

/// "look to 60". Band 0 is the lowest.
std::string bandWords(const MeterScale& scale, int band);

/// The bands, with each stretched second of the pair marked.
void drawMeterBands(Drawing& drawing, const MeterPlot& plot, std::span<const Encounter> encounters, const Clock& clock);
void drawMeterCurve(Drawing& drawing, const MeterPlot& plot, const Execution& execution, const Ink& ink);

/// Both are of twenty seconds either side of the question.
Drawing meterFigure(const Question& question, const Execution& execution);
Drawing timelineFigure(const Question& question, const Execution& execution);

} // namespace sightline
