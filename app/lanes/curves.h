#pragma once

#include "app/lanes/time_axis.h"
#include "core/tools/trace/gun_values.h"
#include "core/tools/trace/pair_values.h"

#include <QPainter>

namespace sightline {

/// Whose values the timeline wants, and over which ticks.
struct TraceRequest {
    UnitIndex observer = kNoUnit;
    UnitIndex target = kNoUnit;
    UnitIndex gunner = kNoUnit;
    TickRange range = {};
    Tick stride = 1;

    bool isAboutSame(const TraceRequest& other) const
    {
        return observer == other.observer && target == other.target && gunner == other.gunner;
    }
};

struct Traced {
    TraceRequest request;
    std::vector<PairValues> pair;
    std::vector<PairValues> pairUnderB;
    std::vector<GunValues> gun;
};

/// A line of a lane's header: what a curve is, and its value at the playhead.
struct CurveCaption {
    QString name;
    QString value = {};
    QPen pen = Qt::NoPen;
    QBrush brush = {};
};
void paintCaptions(QPainter& painter, std::span<const CurveCaption> captions, const QRectF& area);

/// The samples in view, and one on either side.
template <class Sample>
std::span<const Sample> samplesInView(const std::vector<Sample>& samples, const TimeAxis& axis)
{
    const auto first = std::ranges::lower_bound(samples, axis.first, std::less{}, &Sample::tick);
    const auto last = std::ranges::upper_bound(samples, axis.first + axis.span, std::less{}, &Sample::tick);
    return {first - (first == samples.begin() ? 0 : 1), last + (last == samples.end() ? 0 : 1)};
}

/// A lane's height, laid over the values that it is shown.
class CurvePlot {
public:
    CurvePlot(QPainter& painter, const QRectF& area, const TimeAxis& axis, Tick stride)
        : m_painter(painter)
        , m_area(area)
        , m_axis(axis)
        , m_stride(stride)
    {
    }

    void include(std::optional<double> value);
    void includeAll(const auto& samples, const auto& valueOf)
    {
        for (const auto& sample : samples)
            include(valueOf(sample));
    }

    double y(double value) const;
    /// The stretch of the lane for which a sample stands.
    QRectF columnOf(Tick tick) const;

    /// It breaks where there is no value.
    void curve(const auto& samples, const auto& valueOf, const QPen& pen) const
    {
        QPolygonF line;
        Tick before = 0;
        for (const auto& sample : samples) {
            const std::optional<double> value = valueOf(sample);
            if (!value || sample.tick - before > m_stride)
                stroke(std::exchange(line, {}), pen);
            if (value)
                line << QPointF(m_axis.x(sample.tick), y(*value));
            before = sample.tick;
        }
        stroke(line, pen);
    }

    /// Calls `paint(area, value)` for each run of samples with one value.
    void runs(const auto& samples, const auto& valueOf, const auto& paint) const
    {
        for (auto first = samples.begin(), end = first; first != samples.end(); first = end) {
            end = std::find_if(
                first, samples.end(), [&](const auto& sample) { return valueOf(sample) != valueOf(*first); });
            paint((columnOf(first->tick) | columnOf((end - 1)->tick)) & m_area, valueOf(*first));
        }
    }

    /// Within an area, if it fits.
    void write(const QRectF& area, const QString& text, const QColor& colour) const;
    /// The greatest value at the top, and in a tall lane the least at the bottom.
    void paintScale(const std::function<std::string(double)>& words) const;

private:
    void stroke(const QPolygonF& line, const QPen& pen) const;

    QPainter& m_painter;
    QRectF m_area;
    TimeAxis m_axis;
    Tick m_stride;
    double m_low = kInfinity;
    double m_high = -kInfinity;
};

} // namespace sightline
