#include "core/tools/figures/figures.h"
#include "core/world/words/phrases.h"

namespace sightline {
namespace {

struct ProfileScale {
    const SideView& view;
    double width = 1;
    double height = 1;

    Drawing::Point at(double along, double level) const
    {
        return {8 + (width - 16) * along / std::max(view.length, 0.01),
            height * std::clamp((view.high - level) / (view.high - view.low), 0.0, 1.0)};
    }
};

/// Known ground is filled, unknown ground is hatched to the top, and outside all tiles there is nothing.
void drawGround(Drawing& drawing, const ProfileScale& scale)
{
    const SideView& view = scale.view;
    const auto kindOf = [](const SideView::Column& column) {
        return column.ground ? std::optional(std::isnan(*column.ground)) : std::nullopt;
    };
    for (auto first = view.columns.begin(), end = first; first != view.columns.end(); first = end) {
        const std::optional<bool> unknown = kindOf(*first);
        end = std::find_if(
            first, view.columns.end(), [&](const SideView::Column& column) { return kindOf(column) != unknown; });
        if (!unknown)
            continue;
        std::vector outline{scale.at((end - 1)->along, view.low), scale.at(first->along, view.low)};
        for (auto column = first; column != end; ++column)
            outline.push_back(scale.at(column->along, *unknown ? view.high : *column->ground));
        drawing.area(outline, *unknown ? Ink{Tone::Uncertain, 0.6} : Ink{Tone::Ground}, *unknown);
    }
}

} // namespace

Drawing profileFigure(const SideView& view, const SightLine& line, double width, double height, double textRow)
{
    const ProfileScale scale{view, width, height - textRow};
    Drawing drawing{width, height, "The ground along the ray"};
    for (const SideView::Slab& slab : view.slabs) {
        constexpr std::array kInks{Ink{Tone::Solid}, Ink{Tone::Approximate}, Ink{Tone::Foliage, 0.8}, Ink{Tone::Smoke}};
        const Drawing::Point corner = scale.at(slab.from, slab.top);
        const Drawing::Point opposite = scale.at(slab.to, slab.bottom);
        drawing.block(corner, {std::max(opposite.x, corner.x + 1), opposite.y},
            kInks[static_cast<std::size_t>(slab.thing)],
            slab.thing == SideView::Thing::Approximate || slab.thing == SideView::Thing::Smoke);
    }
    drawGround(drawing, scale);

    const auto on = [&](double share) { return scale.at(share * view.length, line.ray.at(share).z); };
    const RayStyle& style = styleOf(line);
    const auto blocker = line.nearestBlocker();
    drawing.line({on(0), on(blocker ? blocker->share : 1)}, {style.tone, 1, style.dash, 2});
    if (blocker)
        drawing.line({on(blocker->share), on(1)}, {style.tone, 0.5, Dash::Dotted});
    drawing.symbol(on(0), Glyph::Dot, Tone::Claim, 4.5);
    drawing.symbol(on(1), Glyph::Diamond, Tone::Spotted, 4.5);
    if (const auto obstacle = blocker ? blocker : line.doubt; obstacle && obstacle->kind != ObstacleKind::NoMap)
        drawing.symbol(on(obstacle->share), style.glyph, style.tone, 5);

    const double y = height - textRow / 2;
    drawing.text({2, y}, "observer", Drawing::Align::Start, Tone::Dim);
    drawing.text({width / 2, y}, fmt::format("{} across, {} high", metres(view.length), metres(view.high - view.low)),
        Drawing::Align::Middle, Tone::Dim);
    drawing.text({width - 2, y}, "target", Drawing::Align::End, Tone::Dim);
    return drawing;
}

} // namespace sightline
