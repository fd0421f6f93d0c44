#include "app/lanes/curves.h"

#include "app/scene/theme.h"

namespace sightline {

void paintCaptions(QPainter& painter, std::span<const CurveCaption> captions, const QRectF& area)
{
    constexpr double kSwatch = 16;
    const QFontMetricsF metrics(painter.font());
    const double row = std::min(metrics.height(), area.height());
    const auto count = std::min(std::ssize(captions), static_cast<std::ptrdiff_t>(area.height() / row));
    QRectF line(area.left(), area.center().y() - row * static_cast<double>(count) / 2, area.width(), row);
    for (const auto& [name, value, pen, brush] : captions.first(count)) {
        const double middle = line.center().y();
        painter.fillRect(QRectF(line.left(), middle - 4, kSwatch, 8), brush);
        painter.setPen(pen);
        painter.drawLine(QPointF(line.left(), middle), QPointF(line.left() + kSwatch, middle));
        painter.setPen(theme().text);
        painter.drawText(line, Qt::AlignRight | Qt::AlignVCenter, value);
        const QRectF room = line.adjusted(kSwatch + 5, 0, -metrics.horizontalAdvance(value) - 4, 0);
        painter.setPen(theme().dimText);
        painter.drawText(
            room, Qt::AlignVCenter | Qt::TextSingleLine, metrics.elidedText(name, Qt::ElideRight, room.width()));
        line.translate(0, row);
    }
}

void CurvePlot::include(std::optional<double> value)
{
    m_low = std::min(m_low, value.value_or(m_low));
    m_high = std::max(m_high, value.value_or(m_high));
}

double CurvePlot::y(double value) const
{
    const double margin = 1 + m_area.height() / 12;
    const double share = m_high - m_low > 1e-6 ? std::clamp((value - m_low) / (m_high - m_low), 0.0, 1.0)
        : value == 0                           ? 0
                                               : 0.5;
    return m_area.bottom() - margin - share * (m_area.height() - 2 * margin);
}

QRectF CurvePlot::columnOf(Tick tick) const
{
    return {QPointF(m_axis.x(tick), m_area.top()), QPointF(m_axis.x(tick + m_stride), m_area.bottom())};
}

void CurvePlot::stroke(const QPolygonF& line, const QPen& pen) const
{
    // Wide lines are slow to stroke, so no two corners share a pixel.
    QPolygonF sparse;
    for (const QPointF& point : line) {
        if (sparse.empty() || (point - sparse.back()).manhattanLength() >= 1.5 || &point == &line.back())
            sparse << point;
    }
    m_painter.setRenderHint(QPainter::Antialiasing);
    m_painter.setPen(pen);
    m_painter.drawPolyline(sparse);
    m_painter.setRenderHint(QPainter::Antialiasing, false);
}

void CurvePlot::write(const QRectF& area, const QString& text, const QColor& colour) const
{
    QRectF words(0, 0, m_painter.fontMetrics().horizontalAdvance(text) + 6, m_painter.fontMetrics().ascent());
    if (words.width() >= area.width())
        return;
    words.moveCenter(area.center());
    m_painter.fillRect(words, withAlpha(theme().panel, 0.6)); // A curve may run through it.
    m_painter.setPen(colour);
    m_painter.drawText(words, Qt::AlignCenter | Qt::TextDontClip, text);
}

void CurvePlot::paintScale(const std::function<std::string(double)>& words) const
{
    const QFontMetricsF metrics(m_painter.font());
    for (const bool top : {true, false}) {
        if (m_high < m_low || (!top && (m_area.height() < 2.4 * metrics.height() || m_high == m_low)))
            return;
        const QString text = qs(words(top ? m_high : m_low));
        const QSizeF size(metrics.horizontalAdvance(text) + 6, std::min(m_area.height(), metrics.height()));
        const QRectF area({m_area.right() - size.width(), top ? m_area.top() : m_area.bottom() - size.height()}, size);
        m_painter.fillRect(area, withAlpha(theme().panel, 0.9));
        m_painter.setPen(theme().dimText);
        m_painter.drawText(area, Qt::AlignCenter | Qt::TextDontClip, text);
    }
}

} // namespace sightline
