#pragma once

#include "core/systems/explanation.h"
#include "core/tools/figures/drawing.h"

namespace sightline {

/// The target as the observer sees it.
struct CloseUp {
    static constexpr double kAspect = 1.75; ///< Width over height.

    struct Point {
        Drawing::Point place;
        const RayStyle* style = nullptr;
        bool inFocus = false;
    };

    Drawing picture; ///< One unit wide and one high.
    std::vector<Point> points;
    Headline verdict; ///< With its gist for a sentence.
    std::string title;
    std::string callout; ///< The point in focus, and what its ray meets.
    std::string blocker = {}; ///< What blocks every blocked point, where that is one thing.
};

/// From where one of the explanation's rays starts. Nothing if it has no ray. `columns` is how finely it is traced.
std::optional<CloseUp> closeUpOf(
    const Explanation& explanation, const MatchContext& context, std::size_t ray, int columns = 90);

/// The picture between a title and two rows of text: the callout, and what the marks mean.
/// `measure` gives the width of a text, where the font is known.
Drawing closeUpFigure(const CloseUp& closeUp, double width, double textRow,
    const std::function<double(const std::string&)>& measure = {});

} // namespace sightline
