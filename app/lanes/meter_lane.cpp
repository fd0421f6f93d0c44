#include "app/lanes/meter_lane.h"

#include "app/scene/theme.h"

#include <QPainter>

namespace sightline {

QString bandWords(Mind mind, int band, const Rules& rules)
{
    return qs(fmt::format("{} to {}", nameOf(alertAt(mind, band)), thresholdsOf(mind, rules)[band]));
}

void paintMeterBand(QPainter& painter, const QRectF& row, int band, const TimeAxis& axis, UnitIndex guard,
    UnitIndex target, const Execution& execution, std::span<const Encounter> encounters, bool ofB)
{
    const auto& thresholds = thresholdsOf(execution.context().unitStats[guard].mind, execution.rules());
    const double floor = row.bottom() + band * row.height();
    const auto yOf = [&](double value) {
        const auto index
            = std::ranges::lower_bound(thresholds.begin(), thresholds.end() - 1, value) - thresholds.begin();
        const double low = index == 0 ? 0 : thresholds[index - 1];
        const double bands = static_cast<double>(index) + (value - low) / std::max(kTolerance, thresholds[index] - low);
        return floor - 1.5 - bands * (row.height() - 1);
    };
    if (!ofB)
        painter.fillRect(row.adjusted(0, 1, 0, 0), withAlpha(alertColour(band), 0.13));

    QPolygonF curve;
    for (double x = axis.left; x <= axis.right(); ++x)
        curve << QPointF(x, yOf(execution.timeline().meterAt(guard, target, static_cast<Tick>(axis.tickAt(x))).value));
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    for (const Encounter& encounter : encounters) {
        if (encounter.guard != guard || encounter.target != target || !encounter.peak || ofB)
            continue;
        const QRectF stretch(
            QPointF(axis.x(encounter.from), row.top()), QPointF(axis.x(*encounter.peak) + 1, row.bottom()));
        painter.fillRect(stretch, QBrush(withAlpha(theme().text, 0.45), Qt::FDiagPattern));
        painter.setPen(theme().text);
        const QString seconds = QString("%1 s%2")
                                    .arg(execution.match().clock().seconds(*encounter.stretch()), 0, 'f', 2)
                                    .arg(encounter.flags.empty() ? "" : ", unfair");
        if (band == 0)
            painter.drawText(QRectF(stretch.right() + 4, row.top(), 200, row.height()), Qt::AlignVCenter, seconds);
    }
    painter.setPen(ofB ? QPen(theme().changed, 1.5, Qt::DashLine) : QPen(theme().text, 1.5));
    painter.drawPolyline(curve);
    painter.restore();
}

} // namespace sightline
