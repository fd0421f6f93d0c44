#include "core/tools/figures/figures.h"
#include "core/world/words/phrases.h"

namespace sightline {

Drawing distanceFigure(std::span<const Explanation> explanations, const Clock& clock)
{
    constexpr double kWidth = 480;
    constexpr double kTop = 44;
    constexpr double kBottom = 176;
    Drawing drawing{kWidth, 220, "The distance, and the spotting distance"};
    const double share = kWidth / static_cast<double>(explanations.size());
    const auto valuesOf = [](const Explanation& one) {
        std::array<std::optional<double>, 2> values;
        if (one.examination)
            values[0] = one.examination->distance;
        // With no open ray, no distance is near enough.
        if (one.examination && one.rays.count(Clearance::Blocked) < one.rays.list.size())
            values[1] = one.examination->figure("spottingDistance");
        return values;
    };
    Bounds range;
    for (const Explanation& one : explanations) {
        for (const auto& value : valuesOf(one))
            range.add(value ? Bounds{{*value, 0, 0}, {*value, 0, 0}} : Bounds{});
    }
    range = range.empty() ? Bounds{{}, {1, 0, 0}} : range.padded(1 + range.size().x / 10);
    const std::array<std::pair<const char*, Ink>, 2> curves{
        {{"distance", {Tone::Text, 1, Dash::Solid, 2}}, {"spots within", {Tone::Spotted, 1, Dash::Dashed, 2}}}};
    for (std::size_t curve = 0; curve < curves.size(); ++curve) {
        std::vector<Drawing::Point> points;
        const std::size_t before = drawing.shapes.size();
        for (std::size_t index = 0; index <= explanations.size(); ++index) {
            if (const auto value = index < explanations.size() ? valuesOf(explanations[index])[curve] : std::nullopt) {
                for (const double within : {0.2, 0.8})
                    points.push_back({(static_cast<double>(index) + within) * share,
                        kBottom - (*value - range.low.x) / range.size().x * (kBottom - kTop)});
            } else if (!points.empty()) {
                drawing.line(std::exchange(points, {}), curves[curve].second);
            }
        }
        if (const double x = 8 + 120 * static_cast<double>(curve); drawing.shapes.size() > before) {
            drawing.line({{x, 12}, {x + 26, 12}}, curves[curve].second);
            drawing.text({x + 32, 12}, curves[curve].first);
        }
    }
    drawing.block({270, 7}, {296, 17}, {Tone::Spotted});
    drawing.text({302, 12}, "a check would pass");
    for (double x = 0; const Explanation& one : explanations) {
        if (one.spotted != false)
            drawing.block({x, kBottom + 8}, {x + share, kBottom + 18}, {one.spotted ? Tone::Spotted : Tone::Uncertain},
                !one.spotted);
        x += share;
    }
    for (const auto& [y, value] : {std::pair(kTop, range.high.x), {kBottom, range.low.x}}) {
        drawing.line({{0, y}, {kWidth, y}}, {Tone::Grid});
        drawing.text({4, y - 8}, metres(std::max(0.0, value)), Drawing::Align::Start, Tone::Dim);
    }
    drawing.text({4, 208}, clock.format(explanations.front().question.tick));
    drawing.text({kWidth - 4, 208}, clock.format(explanations.back().question.tick), Drawing::Align::End);
    return drawing;
}

} // namespace sightline
