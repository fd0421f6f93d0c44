#include "app/lanes/pair_lanes.h"

#include "app/scene/theme.h"
#include "core/world/words/phrases.h"

namespace sightline {

namespace {

QPen valuePen()
{
    return {theme().text, 1.6};
}

QPen limitPen()
{
    return {theme().spotted, 1.8, Qt::DashLine};
}

QPen penOfB()
{
    return {theme().changed, 1.6, Qt::DotLine};
}

QBrush passingBrush()
{
    return withAlpha(theme().spotted, 0.2);
}

std::optional<double> plottedValue(const PairValues& values, Plot plot)
{
    const Figure* figure = values.plotted(plot);
    return figure != nullptr ? figure->value : std::nullopt;
}

std::optional<double> limitOf(const PairValues& values)
{
    return values.blocked ? std::nullopt : plottedValue(values, Plot::Limit);
}

std::optional<double> sumOf(const PairValues& values)
{
    return plottedValue(values, Plot::Sum);
}

std::optional<double> figureNamed(const PairValues& values, std::string_view name)
{
    const auto found = std::ranges::find(values.figures, name, &Figure::name);
    return found == values.figures.end() ? std::nullopt : found->value;
}

/// Negative for what gives the target away, and 0 for what is no part of the stack.
double termOf(const PairValues& values, std::size_t index)
{
    if (index >= values.figures.size())
        return 0;
    const Figure& figure = values.figures[index];
    return figure.value.value_or(0) * (figure.plot == Plot::Hides ? 1 : figure.plot == Plot::Betrays ? -1 : 0);
}

/// Where a term begins: past all those before it on its side of zero.
double footOf(const PairValues& values, std::size_t index)
{
    double foot = 0;
    for (std::size_t earlier = 0; earlier < index; ++earlier)
        foot += termOf(values, earlier) * termOf(values, index) > 0 ? termOf(values, earlier) : 0;
    return foot;
}

QBrush termBrush(const PairValues& values, std::size_t index)
{
    const Plot plot = values.figures[index].plot;
    const auto place = std::ranges::count(std::span(values.figures).first(index), plot, &Figure::plot);
    const std::array hiding{theme().dimText, theme().accent, theme().foliage};
    const std::array betraying{theme().covered, theme().blocked, theme().uncertain};
    return withAlpha(
        (plot == Plot::Hides ? hiding : betraying)[place % hiding.size()], plot == Plot::Hides ? 0.6 : 0.5);
}

} // namespace

void paintDistances(QPainter& painter, const Traced& traced, const QRectF& area, const TimeAxis& axis)
{
    const auto samples = samplesInView(traced.pair, axis);
    const auto underB = samplesInView(traced.pairUnderB, axis);
    const auto distanceOf = [](const PairValues& values) { return values.distance; };
    CurvePlot plot(painter, area, axis, traced.request.stride);
    plot.includeAll(samples, distanceOf);
    plot.includeAll(samples, limitOf);
    plot.includeAll(underB, limitOf);
    plot.runs(
        samples, [](const PairValues& values) { return std::pair(values.spotted, values.blocked); },
        [&](const QRectF& part, const std::pair<std::optional<bool>, bool>& state) {
            const QRectF foot = part.adjusted(0, part.height() - 3, 0, 0);
            if (state.first == true) {
                painter.fillRect(part, passingBrush());
                painter.fillRect(foot, theme().spotted);
            } else if (!state.first) {
                painter.fillRect(part, QBrush(withAlpha(theme().uncertain, 0.3), Qt::BDiagPattern));
            } else if (state.second) {
                painter.fillRect(part, withAlpha(theme().text, 0.06));
                plot.write(part.adjusted(0, 0, 0, -part.height() * 0.62), "blocked", theme().dimText);
            }
        });
    plot.curve(underB, limitOf, penOfB());
    plot.curve(samples, limitOf, limitPen());
    plot.curve(samples, distanceOf, valuePen());
    plot.paintScale(metres);
}

std::vector<CurveCaption> distanceCaptions(const PairValues& now, const std::string& observer)
{
    const auto words = [](std::optional<double> value) { return value ? qs(metres(*value)) : QString("–"); };
    std::vector<CurveCaption> captions{{qs("from " + observer), words(now.distance), valuePen()}};
    if (const Figure* limit = now.plotted(Plot::Limit))
        captions.push_back({now.plotted(Plot::Sum) != nullptr ? "spots within" : "view range",
            now.blocked ? "blocked" : words(limit->value), limitPen()});
    captions.push_back({now.meter ? "spotted" : "would be seen",
        !now.spotted       ? "?"
            : *now.spotted ? "yes"
                           : "no",
        Qt::NoPen, passingBrush()});
    return captions;
}

void paintCamouflage(QPainter& painter, const Traced& traced, const QRectF& area, const TimeAxis& axis)
{
    const auto samples = samplesInView(traced.pair, axis);
    CurvePlot plot(painter, area, axis, traced.request.stride);
    plot.include(0);
    plot.includeAll(samples, sumOf);
    const PairValues* fullest = nullptr;
    for (const PairValues& values : samples) {
        fullest = fullest == nullptr || values.figures.size() > fullest->figures.size() ? &values : fullest;
        for (std::size_t index = 0; index < values.figures.size(); ++index)
            plot.include(footOf(values, index) + termOf(values, index));
    }
    std::vector<std::pair<QRectF, QString>> names;
    for (std::size_t index = 0; fullest != nullptr && index < fullest->figures.size(); ++index) {
        const QBrush brush = termBrush(*fullest, index);
        QRectF roomiest;
        const auto bandOf = [&](const PairValues& values) {
            const double term = termOf(values, index);
            const double foot = term == 0 ? 0 : footOf(values, index);
            return std::pair(
                std::round(plot.y(std::max(foot, foot + term))), std::round(plot.y(std::min(foot, foot + term))));
        };
        plot.runs(samples, bandOf, [&](const QRectF& part, const std::pair<double, double>& band) {
            const QRectF block(part.left(), band.first, part.width(), band.second - band.first);
            painter.fillRect(block, brush);
            if (block.height() >= painter.fontMetrics().ascent() - 3 && block.width() > roomiest.width())
                roomiest = block;
        });
        names.emplace_back(roomiest, qs(fullest->figures[index].name));
    }
    painter.fillRect(QRectF(area.left(), std::round(plot.y(0)), area.width(), 1), theme().dimText);
    plot.curve(samplesInView(traced.pairUnderB, axis), sumOf, penOfB());
    plot.curve(samples, sumOf, valuePen());
    for (const auto& [block, name] : names)
        plot.write(block, name, theme().text);
    plot.paintScale([](double value) { return fmt::format("{:.2f}", value); });
}

std::vector<CurveCaption> camouflageCaptions(const PairValues& now)
{
    std::vector<std::size_t> terms;
    for (std::size_t index = 0; index < now.figures.size(); ++index) {
        if (termOf(now, index) != 0)
            terms.push_back(index);
    }
    std::ranges::stable_sort(terms, std::greater{}, [&](std::size_t index) { return std::abs(termOf(now, index)); });
    std::vector<CurveCaption> captions{{"camouflage", sumOf(now) ? qs(fractionText(*sumOf(now))) : "–", valuePen()}};
    for (const std::size_t index : terms)
        captions.push_back({qs(now.figures[index].name), qs(fmt::format("{:+.2f}", termOf(now, index))), Qt::NoPen,
            termBrush(now, index)});
    return captions;
}

std::vector<std::string_view> looseFiguresOf(const Traced& traced)
{
    constexpr std::size_t kMost = 3;
    std::map<std::string_view, double> first;
    std::vector<std::string_view> names;
    for (const PairValues& values : traced.pair) {
        for (const auto& [name, value, tolerance, plot] : values.figures) {
            if (plot == Plot::Sum)
                return {};
            if (plot == Plot::Alone && value && name != "distance"
                && first.try_emplace(name, *value).first->second != *value && names.size() < kMost
                && std::ranges::count(names, name) == 0)
                names.push_back(name);
        }
    }
    return names;
}

void paintFigure(
    QPainter& painter, const Traced& traced, std::string_view name, const QRectF& area, const TimeAxis& axis)
{
    const auto samples = samplesInView(traced.pair, axis);
    const auto valueOf = [&](const PairValues& values) { return figureNamed(values, name); };
    CurvePlot plot(painter, area, axis, traced.request.stride);
    plot.includeAll(samples, valueOf);
    plot.curve(samples, valueOf, valuePen());
    plot.paintScale([](double value) { return fmt::format("{:.4g}", value); });
}

CurveCaption figureCaption(const PairValues& now, std::string_view name)
{
    const std::optional<double> value = figureNamed(now, name);
    return {qs(name), value ? qs(fmt::format("{:.4g}", *value)) : "–", valuePen()};
}

} // namespace sightline
