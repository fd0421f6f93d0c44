#include "core/tools/figures/figures.h"

namespace sightline {
namespace {

constexpr double kTimeFigureWidth = 960;
constexpr double kTimeFigureHeight = 134;

struct Window {
    Tick first = 0;
    Tick last = 0;
    TimeSpan span;

    Window(Tick middle, const Match& match)
        : first(std::max(0, middle - match.clock().ticks(20)))
        , last(std::min(match.end, middle + match.clock().ticks(20)))
        , span{static_cast<double>(first), std::max<double>(1, last - first), 130, kTimeFigureWidth - 150}
    {
    }

    double x(Tick tick) const { return span.x(std::clamp(tick, first, last)); }
};

Drawing rulerOf(const Window& window, const Clock& clock, std::string title)
{
    Drawing drawing{kTimeFigureWidth, kTimeFigureHeight, std::move(title)};
    for (int seconds = static_cast<int>(std::ceil(clock.seconds(window.first) / 5)) * 5;
        clock.ticks(seconds) <= window.last; seconds += 5) {
        const double x = window.x(clock.ticks(seconds));
        drawing.line({{x, 20}, {x, 130}}, {Tone::Grid});
        drawing.text({x, 10}, fmt::format("{}:{:02}", seconds / 60, seconds % 60), Drawing::Align::Middle);
    }
    return drawing;
}

void drawVisibility(Drawing& drawing, const Window& window, std::span<const Timed<Visibility>> changes)
{
    for (std::size_t index = 0; index < changes.size(); ++index) {
        const double from = window.x(changes[index].tick);
        const double to = window.x(index + 1 < changes.size() ? changes[index + 1].tick : window.last);
        const Visibility state = changes[index].value;
        constexpr std::array kHeights{0, 18, 10, 5, 18, 5};
        constexpr std::array kTones{
            Tone::Text, Tone::Spotted, Tone::Lingering, Tone::Lingering, Tone::Uncertain, Tone::Claim};
        const double bottom = state == Visibility::Contact ? 34 : 47;
        if (to > from && state != Visibility::Hidden)
            drawing.block({from, bottom - kHeights[static_cast<std::size_t>(state)]}, {to, bottom},
                {kTones[static_cast<std::size_t>(state)]}, state == Visibility::Unknown);
    }
}

} // namespace

std::string bandWords(const MeterScale& scale, int band)
{
    return fmt::format("{} to {}", nameOf(scale.states[band]), scale.thresholds[band]);
}

void drawMeterBands(Drawing& drawing, const MeterPlot& plot, std::span<const Encounter> encounters, const Clock& clock)
{
    const double left = plot.span.left;
    const double right = left + plot.span.width;
    const double bottom = plot.top + MeterPlot::kBands * plot.bandHeight;
    for (int band = 0; band < MeterPlot::kBands; ++band)
        drawing.block({left, bottom - (band + 1) * plot.bandHeight + 1}, {right, bottom - band * plot.bandHeight},
            {alertTone(band), 0.13});
    for (const Encounter& encounter : encounters) {
        if (encounter.guard != plot.guard || encounter.target != plot.target || !encounter.peak)
            continue;
        const double from = std::max(left, plot.span.x(encounter.from));
        const double to = std::min(right, plot.span.x(*encounter.peak) + 1);
        if (to <= from)
            continue;
        drawing.block({from, plot.top}, {to, bottom}, {Tone::Text, 0.45}, true);
        drawing.text({to + 4, bottom - plot.bandHeight / 2},
            fmt::format("{:.2f} s{}", clock.seconds(*encounter.stretch()), encounter.flags.empty() ? "" : ", unfair"));
    }
}

void drawMeterCurve(Drawing& drawing, const MeterPlot& plot, const Execution& execution, const Ink& ink)
{
    const std::array thresholds
        = meterScaleOf(execution.context().declaredStats(plot.guard), execution.rules())->thresholds;
    std::vector<Drawing::Point> curve;
    for (int pixel = 0; pixel <= plot.span.width; ++pixel) {
        const auto tick = static_cast<Tick>(plot.span.first + pixel * plot.span.ticks / plot.span.width);
        const double value = execution.timeline().meterAt(plot.guard, plot.target, tick).value;
        const auto band = std::lower_bound(thresholds.begin(), thresholds.end() - 1, value) - thresholds.begin();
        const double low = band == 0 ? 0 : thresholds[band - 1];
        const double bands = static_cast<double>(band) + (value - low) / std::max(kTolerance, thresholds[band] - low);
        curve.push_back({plot.span.left + pixel,
            plot.top + MeterPlot::kBands * plot.bandHeight - 1.5 - bands * (plot.bandHeight - 1)});
    }
    drawing.line(curve, ink);
}

Drawing meterFigure(const Question& question, const Execution& execution)
{
    const Window window(question.tick, execution.match());
    const MeterPlot plot{question.observer, question.target, window.span, 22, 36};
    Drawing drawing = rulerOf(window, execution.match().clock(), "The meter, twenty seconds either side");
    for (int band = 0; band < MeterPlot::kBands; ++band)
        drawing.text({4, plot.top + (MeterPlot::kBands - band - 0.5) * plot.bandHeight},
            bandWords(*meterScaleOf(execution.context().declaredStats(plot.guard), execution.rules()), band));
    drawMeterBands(drawing, plot, encountersOf(execution), execution.match().clock());
    drawMeterCurve(drawing, plot, execution, {.width = 2});
    drawing.line({{window.x(question.tick), 20}, {window.x(question.tick), 130}}, {});
    return drawing;
}

Drawing timelineFigure(const Question& question, const Execution& execution)
{
    const Match& match = execution.match();
    const Timeline& timeline = execution.timeline();
    const Window window(question.tick, match);
    const TeamIndex team = execution.teamsAt(question.tick).ofUnit[question.observer];

    Drawing drawing = rulerOf(window, match.clock(), "Twenty seconds either side");
    for (double y = 38; const char* name : {"We find", "The server says", "This pair's checks", "The target's shots"})
        drawing.text({4, std::exchange(y, y + 26)}, name);
    drawVisibility(drawing, window, timeline.visibility(team, question.target));
    for (const Claim& claim : between(match.claims, window.first, window.last)) {
        const bool ofTeam = claim.means == ClaimKind::Team && claim.team == execution.context().teamName(team);
        if (claim.target == question.target && (ofTeam || (claim.means == ClaimKind::Check && !match.info.allChecks)))
            drawing.symbol({window.x(claim.tick), 64}, claim.spotted ? Glyph::Diamond : Glyph::Ring, Tone::Claim, 5.5);
    }
    for (const auto& [tick, outcome] :
        timeline.allChecks(question.observer, question.target, window.first, window.last)) {
        constexpr std::array kTones{Tone::Dim, Tone::Uncertain, Tone::Spotted};
        const int rank = rankOf(outcome);
        drawing.block({window.x(tick) - 1, rank > 0 ? 81.0 : 93.0}, {window.x(tick) + 1, rank == 1 ? 87.0 : 99.0},
            {kTones[rank]});
    }
    for (const Event& event : between(timeline.events(), window.first, window.last)) {
        if (event.kind == EventKind::Shot && event.unit == question.target)
            drawing.symbol({window.x(event.tick), 116}, Glyph::Triangle, Tone::Text, 4.5);
    }
    drawing.line({{window.x(question.tick), 20}, {window.x(question.tick), 130}}, {});
    return drawing;
}

} // namespace sightline
