#include "app/workbench/inspector/gun_plot.h"

#include "app/scene/theme.h"

#include <QMouseEvent>
#include <QPainter>

namespace sightline {
namespace {

struct GunCurve {
    const char* name;
    Reticle GunSample::* angles;
    QPen pen;
};

std::array<GunCurve, 3> gunCurves()
{
    return {{{"actual gun", &GunSample::actual, QPen(withAlpha(theme().covered, 0.8), 3.5)},
        {"commanded", &GunSample::commanded, QPen(theme().text, 1.3, Qt::DotLine)},
        {"reticle", &GunSample::reticle, QPen(theme().open, 1.3, Qt::DashLine)}}};
}

double offsetOf(const GunSample& sample, const Reticle& angles, int index)
{
    return index == 0 ? turnBetween(sample.reticle.bearing, angles.bearing)
                      : angles.elevation - sample.reticle.elevation;
}

} // namespace

GunPlot::GunPlot(Session& session)
    : m_session(session)
{
    hide();
    setAccessibleName("Reticle and gun over time");
    setFixedHeight(fontMetrics().height() * 14);
    connect(&session, &Session::viewModelChanged, this, [this] {
        setVisible(m_session.viewModel()->gunHistory.size() > 1);
        update();
    });
}

QRectF GunPlot::plotArea(int index) const
{
    const double row = fontMetrics().height();
    const double left = fontMetrics().horizontalAdvance("+179.99°") + 10;
    return {left, row * (2.6 + 5.7 * index), width() - left - 8, row * 4.2};
}

std::pair<double, double> GunPlot::scaleOf(int index) const
{
    const GunSample& last = m_session.viewModel()->gunHistory.back();
    const auto [low, high]
        = std::ranges::minmax({0.0, offsetOf(last, last.commanded, index), offsetOf(last, last.actual, index)});
    const double margin = 0.1 + (high - low) / 2;
    return {low - margin, high + margin};
}

void GunPlot::paintPlot(QPainter& painter, int index) const
{
    const ViewModel& viewModel = *m_session.viewModel();
    const std::vector<GunSample>& samples = viewModel.gunHistory;
    const QRectF area = plotArea(index);
    const auto [low, high] = scaleOf(index);
    const auto xOf = [&](Tick tick) {
        return area.left()
            + area.width() * (tick - samples.front().tick) / (samples.back().tick - samples.front().tick);
    };
    const double row = fontMetrics().height();
    painter.fillRect(area, theme().window);
    painter.setPen(theme().dimText);
    painter.drawText(area.topLeft() - QPointF(0, 3), index == 0 ? "right of the reticle" : "above the reticle");
    for (const auto& [value, side] : {std::pair(high, Qt::AlignTop), std::pair(low, Qt::AlignBottom)})
        painter.drawText(QRectF(0, area.top(), area.left() - 4, area.height()), side | Qt::AlignRight,
            qs(fmt::format("{:+.2f}°", value)));
    const double trigger = xOf(viewModel.shot->shot.tick);
    painter.fillRect(QRectF(trigger, area.top(), 1, area.height()), theme().spotted);
    if (const double now = xOf(viewModel.snapshot.tick); now >= area.left() && now <= area.right() && now != trigger)
        painter.fillRect(QRectF(now, area.top(), 1, area.height()), theme().dimText);
    if (index == 1) {
        painter.drawText(
            area.bottomLeft() + QPointF(0, row - 2), qs(viewModel.context().clock().format(samples.front().tick)));
        const double half = fontMetrics().horizontalAdvance("trigger") / 2.0;
        painter.drawText(
            QPointF(std::clamp(trigger, area.left() + 5 * half, area.right() - half) - half, area.bottom() + row - 2),
            "trigger");
    }
    painter.setClipRect(area);
    for (const GunCurve& curve : gunCurves()) {
        QPolygonF line;
        for (const GunSample& sample : samples)
            line << QPointF(xOf(sample.tick),
                area.bottom() - area.height() * (offsetOf(sample, sample.*curve.angles, index) - low) / (high - low));
        painter.setPen(curve.pen);
        painter.drawPolyline(line);
    }
    painter.setClipping(false);
}

void GunPlot::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    painter.fillRect(rect(), theme().panel);
    painter.setRenderHint(QPainter::Antialiasing);
    QPointF place(8, fontMetrics().height() * 0.75);
    for (const GunCurve& curve : gunCurves()) {
        painter.setPen(curve.pen);
        painter.drawLine(place, place + QPointF(20, 0));
        painter.setPen(theme().text);
        painter.drawText(place + QPointF(25, fontMetrics().xHeight() / 2.0), curve.name);
        place.rx() += 38 + fontMetrics().horizontalAdvance(curve.name);
    }
    paintPlot(painter, 0);
    paintPlot(painter, 1);
}

void GunPlot::mousePressEvent(QMouseEvent* event)
{
    const std::vector<GunSample>& samples = m_session.viewModel()->gunHistory;
    const double share = std::clamp((event->position().x() - plotArea(0).left()) / plotArea(0).width(), 0.0, 1.0);
    m_session.seek(
        samples.front().tick + static_cast<Tick>(std::lround(share * (samples.back().tick - samples.front().tick))));
}

} // namespace sightline
