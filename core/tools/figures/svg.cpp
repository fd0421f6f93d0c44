#include "core/tools/figures/svg.h"

#include "core/tools/pages/markup.h"

namespace sightline {
namespace {

std::string pointsOf(const Drawing::Shape& shape)
{
    std::string points;
    for (const auto& [x, y] : shape.points)
        points += fmt::format("{:.1f},{:.1f} ", x, y);
    return points;
}

std::string strokeOf(const Ink& ink)
{
    constexpr std::array kDashes{"none", "9 4", "3 3", "9 4 2 4"};
    return fmt::format(R"(class="stroke {}" opacity="{:.2f}" stroke-width="{}" stroke-dasharray="{}")",
        nameOf(ink.tone), ink.opacity, ink.width, kDashes[static_cast<std::size_t>(ink.dash)]);
}

std::string fillOf(const Drawing::Shape& shape)
{
    return fmt::format(R"(class="{} {}" opacity="{:.2f}")", shape.hatched ? "hatched" : "fill", nameOf(shape.ink.tone),
        shape.ink.opacity);
}

std::string elementOf(const Drawing::Shape& shape)
{
    constexpr std::array kGlyphs{"●", "○", "✕", "◆", "■", "▲", "?"};
    constexpr std::array kAnchors{"start", "middle", "end"};
    const auto [x, y] = shape.points.front();
    switch (shape.kind) {
    case Drawing::Shape::Kind::Block:
        return fmt::format(R"(<rect {} x="{:.1f}" y="{:.1f}" width="{:.1f}" height="{:.1f}"/>)", fillOf(shape), x, y,
            shape.points[1].x - x, shape.points[1].y - y);
    case Drawing::Shape::Kind::Area: return fmt::format(R"(<polygon {} points="{}"/>)", fillOf(shape), pointsOf(shape));
    case Drawing::Shape::Kind::Line:
        return fmt::format(R"(<polyline {} points="{}"/>)", strokeOf(shape.ink), pointsOf(shape));
    case Drawing::Shape::Kind::Circle:
        return fmt::format(
            R"(<circle {} cx="{:.1f}" cy="{:.1f}" r="{:.1f}"/>)", strokeOf(shape.ink), x, y, shape.radius);
    case Drawing::Shape::Kind::Symbol:
        return fmt::format(R"(<text class="label middle {}" x="{:.1f}" y="{:.1f}" font-size="{:.0f}">{}</text>)",
            nameOf(shape.ink.tone), x, y, 3 * shape.radius, kGlyphs[static_cast<std::size_t>(shape.glyph)]);
    case Drawing::Shape::Kind::Text: break;
    }
    return fmt::format(R"(<text class="label {} {}" x="{:.1f}" y="{:.1f}">{}</text>)",
        kAnchors[static_cast<std::size_t>(shape.align)], nameOf(shape.ink.tone), x, y, markupText(shape.text));
}

} // namespace

std::string svgOf(const Drawing& drawing)
{
    std::string svg = fmt::format(R"(<svg viewBox="0 0 {} {}" role="img" aria-label="{}">)", drawing.width,
        drawing.height, markupText(drawing.title));
    for (const Drawing::Shape& shape : drawing.shapes)
        svg += elementOf(shape);
    return svg + "</svg>";
}

} // namespace sightline
