#include "app/lanes/gun_lanes.h"

#include "app/scene/overlay.h"
#include "app/scene/theme.h"
#include "core/world/words/phrases.h"

namespace sightline {

namespace {

struct GunMark {
    Tick tick = 0;
    Glyph glyph = Glyph::Dot;
    Tone tone = Tone::Text;
    std::string words = {};
};

QPen gunPen()
{
    return {theme().text, 1.4};
}

QPen trueRangePen()
{
    return {theme().open, 1.6, Qt::DashLine};
}

std::string modeWords(const GunValues& values)
{
    return std::string(nameOf(values.mode)) + (values.overridden ? ", override" : values.tracking ? ", tracking" : "");
}

std::string degreesText(double degrees)
{
    return fmt::format("{:.2f}°", degrees);
}

std::vector<GunMark> gunMarksOf(GunLane lane, std::span<const GunValues> samples, UnitIndex gunner,
    const Execution& execution, const TickRange& range)
{
    std::vector<GunMark> marks;
    for (const GunValues& values : lane == GunLane::Lases ? samples : std::span<const GunValues>{}) {
        if (values.lastLase && (marks.empty() || marks.back().tick != *values.lastLase))
            marks.push_back({*values.lastLase, Glyph::Diamond, Tone::Open, metres(values.range)});
    }
    for (const Event& event : between(execution.timeline().events(), range.first, range.last)) {
        if (event.unit != gunner)
            continue;
        if (lane == GunLane::Lases && event.kind == EventKind::NoReturn)
            marks.push_back({event.tick, Glyph::Ring, Tone::Blocked, "no return"});
        if (lane == GunLane::Refusals && event.kind == EventKind::Refused)
            marks.push_back({event.tick, Glyph::Cross, Tone::Blocked, event.detail});
        if (lane == GunLane::Loading && event.kind == EventKind::Shot)
            marks.push_back({event.tick, Glyph::Triangle});
    }
    for (const InputEvent& inputEvent : between(execution.match().inputEvents, range.first, range.last)) {
        if (const auto* damage = inputEvent.as<Damage>();
            lane == GunLane::Damage && damage != nullptr && damage->unit == gunner)
            marks.push_back({inputEvent.tick, Glyph::Square, Tone::Blocked, std::string(nameOf(damage->part))});
    }
    std::ranges::stable_sort(marks, {}, &GunMark::tick);
    return marks;
}

void paintGunMarks(QPainter& painter, const std::vector<GunMark>& marks, const QRectF& area, const TimeAxis& axis)
{
    forEachVisible(marks, axis, 3, &GunMark::tick, [&](const GunMark& mark, double x) {
        paintGlyph(painter, {x, area.center().y()}, 3.6, mark.glyph, theme().of(mark.tone));
        const double next = &mark == &marks.back() ? area.right() : axis.x((&mark + 1)->tick);
        painter.setPen(theme().dimText);
        if (x + 14 + painter.fontMetrics().horizontalAdvance(qs(mark.words)) < next)
            painter.drawText(QRectF(x + 7, area.top(), next - x, area.height()), Qt::AlignVCenter | Qt::TextDontClip,
                qs(mark.words));
    });
}

} // namespace

void paintGunLane(QPainter& painter, GunLane lane, const Traced& traced, const Execution& execution, const QRectF& area,
    const TimeAxis& axis)
{
    const auto samples = samplesInView(traced.gun, axis);
    CurvePlot plot(painter, area, axis, traced.request.stride);
    if (lane == GunLane::Mode) {
        plot.runs(samples, modeWords, [&](const QRectF& part, const std::string& words) {
            const bool plain = words.find(',') == std::string::npos;
            painter.fillRect(
                part.adjusted(0, 0, part.width() > 3 ? -1 : 0, 0), withAlpha(theme().accent, plain ? 0.22 : 0.55));
            plot.write(part, qs(words), theme().text);
        });
    } else if (lane == GunLane::Range) {
        plot.includeAll(samples, std::mem_fn(&GunValues::range));
        plot.includeAll(samples, std::mem_fn(&GunValues::trueRange));
        plot.curve(samples, std::mem_fn(&GunValues::range), gunPen());
        plot.curve(samples, std::mem_fn(&GunValues::trueRange), trueRangePen());
        plot.paintScale(metres);
    } else if (lane <= GunLane::Loading) {
        // A swing of the sight would flatten the small values, which are those that refuse a trigger or miss.
        constexpr double kLargestError = 2;
        constexpr double kLargestLead = 20;
        const auto valueOf = [&](const GunValues& values) {
            return lane == GunLane::Lead   ? std::min(kLargestLead, values.lead)
                : lane == GunLane::Loading ? 1 - values.loaded
                                           : std::min(kLargestError, values.layingError);
        };
        plot.include(0);
        plot.includeAll(samples, valueOf);
        plot.curve(samples, valueOf, gunPen());
        if (lane != GunLane::Loading)
            plot.paintScale(lane == GunLane::Lead ? metres : degreesText);
    }
    const TickRange range{static_cast<Tick>(axis.first), static_cast<Tick>(axis.first + axis.span)};
    paintGunMarks(painter, gunMarksOf(lane, samples, traced.request.gunner, execution, range), area, axis);
}

std::vector<CurveCaption> gunCaptions(GunLane lane, const std::optional<GunValues>& now)
{
    const QString name = qs(nameOf(lane));
    if (!now || lane > GunLane::Loading)
        return {{name}};
    if (lane == GunLane::Range)
        return {{name, qs(metres(now->range)), gunPen()},
            {"true range", now->trueRange ? qs(metres(*now->trueRange)) : "–", trueRangePen()}};
    return {{name,
        qs(lane == GunLane::Mode           ? modeWords(*now)
                : lane == GunLane::Lead    ? metres(now->lead)
                : lane == GunLane::Loading ? (now->loaded < 1 ? fmt::format("{:.0f} %", 100 * now->loaded) : "loaded")
                                           : degreesText(now->layingError))}};
}

} // namespace sightline
