#include "core/tools/corpus/charts.h"

#include "core/tools/pages/markup.h"

namespace sightline {
namespace {

constexpr double kChartLeft = 48;
constexpr double kChartRight = 400;
constexpr double kChartTop = 28;
constexpr double kChartBottom = 180;

std::string chartText(double x, double y, std::string_view anchor, std::string_view text)
{
    return fmt::format(R"(<text x="{:.1f}" y="{:.1f}" class="{}">{}</text>)", x, y, anchor, markupText(text));
}

/// A vertical axis with round steps that covers a range.
struct ValueAxis {
    double step = 1;
    double low = 0;
    double high = 1;

    ValueAxis(double least, double most)
    {
        const double wanted = std::max((most - least) / 4, 0.001);
        for (step = 0.001; step * 5 < wanted;)
            step *= 10;
        step *= step >= wanted ? 1 : step * 2 >= wanted ? 2 : 5;
        low = std::floor(least / step) * step;
        high = std::max(std::ceil(most / step) * step, low + step);
    }

    double y(double value) const { return kChartBottom - (value - low) / (high - low) * (kChartBottom - kChartTop); }

    std::string frame(std::string_view above, std::string_view below) const
    {
        std::string svg = R"(<svg viewBox="0 0 420 220" role="img">)" + chartText(8, 16, "", above)
            + chartText((kChartLeft + kChartRight) / 2, 214, "middle", below);
        for (int line = 0; low + line * step < high + step / 2; ++line) {
            const double value = low + line * step;
            svg += fmt::format(R"(<line class="grid g" x1="{0}" x2="{1}" y1="{2:.1f}" y2="{2:.1f}"/>)", kChartLeft,
                       kChartRight, y(value))
                + chartText(kChartLeft - 5, y(value) + 4, "end", fmt::format("{:.6g}", value));
        }
        return svg;
    }
};

} // namespace

std::string distributionChart(const Json& row)
{
    const auto sharesOf = [](const Json& side) {
        std::vector<double> shares = side["distribution"];
        for (double& share : shares)
            share *= 100 / std::max(1.0, side["count"].get<double>());
        return shares;
    };
    const std::vector<double> a = sharesOf(row["a"]);
    const std::vector<double> b = sharesOf(row["b"]);
    const ValueAxis axis(0, std::max(std::ranges::max(a), std::ranges::max(b)));
    const double width = (kChartRight - kChartLeft) / static_cast<double>(a.size());
    std::string svg = axis.frame(
        "% of values: A filled, B outlined", row["unit"].get<std::string>() + " (the last bar holds all above)");
    std::string outline;
    for (std::size_t bin = 0; bin < a.size(); ++bin) {
        const double x = kChartLeft + width * static_cast<double>(bin);
        svg += fmt::format(R"(<rect class="bar" x="{:.1f}" y="{:.1f}" width="{:.1f}" height="{:.1f}"/>)", x + 1,
            axis.y(a[bin]), width - 2, kChartBottom - axis.y(a[bin]));
        outline += fmt::format("{0:.1f},{2:.1f} {1:.1f},{2:.1f} ", x, x + width, axis.y(b[bin]));
        if (bin % 4 == 0)
            svg += chartText(x, kChartBottom + 16, "middle",
                fmt::format("{:.6g}", row["binWidth"].get<double>() * static_cast<double>(bin)));
    }
    return svg + fmt::format(R"(<polyline class="step" points="{}"/></svg>)", outline);
}

std::string changeChart(const Json& change, double reach)
{
    if (change["mean"].is_null())
        return {};
    const auto x = [&](const Json& value) { return 65 + 59 * value.get<double>() / std::max(reach, 1e-9); };
    std::string svg = R"(<svg viewBox="0 0 130 20"><line class="now g" x1="65" x2="65" y1="0" y2="20"/>)";
    if (const Json& interval = change["interval"]; !interval.is_null())
        svg += fmt::format(
            R"(<line class="curve" x1="{:.1f}" x2="{:.1f}" y1="10" y2="10"/>)", x(interval[0]), x(interval[1]));
    return svg + fmt::format(R"(<circle class="dot" cx="{:.1f}" cy="10" r="3.5"/></svg>)", x(change["mean"]));
}

std::string sweepChart(const Json& row, const Json& report)
{
    const std::vector<std::string> values = report["values"];
    // Numbers lie to scale; choices are spread evenly.
    const bool numeric
        = std::ranges::all_of(values, [](const std::string& value) { return parseNumber(value).has_value(); });
    Bounds range;
    std::multimap<double, std::size_t> points;
    for (std::size_t index = 0; index < values.size(); ++index) {
        const Json& point = row["points"][index];
        const double along = numeric ? *parseNumber(values[index]) : static_cast<double>(index);
        if (point["mean"].is_null())
            continue;
        points.emplace(along, index);
        range.add(Vec3{along, point["mean"], 0});
        for (const Json& end : point["interval"])
            range.add(Vec3{along, end, 0});
    }
    const ValueAxis axis(range.low.y, range.high.y);
    std::string svg = axis.frame(row["unit"].get<std::string>(), report["key"].get<std::string>());
    std::string curve;
    std::string band;
    double labelled = -kInfinity;
    for (const auto& [along, index] : points) {
        const Json& point = row["points"][index];
        const double x = kChartLeft + 20
            + (kChartRight - kChartLeft - 40) * (along - range.low.x) / std::max(range.size().x, 1e-12);
        const auto at = [&](const Json& value) { return fmt::format("{:.1f},{:.1f} ", x, axis.y(value)); };
        curve += at(point["mean"]);
        if (!point["interval"].is_null())
            band.insert(0, at(point["interval"][0])).append(at(point["interval"][1]));
        svg += fmt::format(R"(<circle class="dot" cx="{:.1f}" cy="{:.1f}" r="3"/>)", x, axis.y(point["mean"]));
        if (x - labelled > 8 * static_cast<double>(values[index].size()) + 6)
            svg += chartText(labelled = x, kChartBottom + 16, "middle", values[index]);
    }
    return svg
        + fmt::format(R"(<polygon class="band" points="{}"/><polyline class="curve" points="{}"/></svg>)", band, curve);
}

} // namespace sightline
