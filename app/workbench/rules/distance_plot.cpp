#include "app/workbench/rules/distance_plot.h"

#include "app/scene/overlay.h"
#include "app/scene/theme.h"
#include "core/world/words/phrases.h"

namespace sightline {

DistancePlot::DistancePlot(Session& session)
    : m_session(session)
{
    setAccessibleName("Spotting distance against camouflage");
    setFixedHeight(fontMetrics().height() * 10);
    connect(&session, &Session::viewModelChanged, this, qOverload<>(&QWidget::update));
    connect(&session.sideB(), &SideB::rulesChanged, this, qOverload<>(&QWidget::update));
}

void DistancePlot::paintEvent(QPaintEvent* /*event*/)
{
    constexpr double kUsualViewRange = 400;
    QPainter painter(this);
    painter.fillRect(rect(), theme().panel);
    if (!m_session.isOpen())
        return;
    const std::optional<Explanation>& explanation = m_session.viewModel()->explanation;
    const Examination check = explanation ? explanation->examination.value_or(Examination{}) : Examination{};
    const double viewRange = check.figure("viewRange").value_or(kUsualViewRange);
    const std::array sides{&m_session.execution().rules(), &m_session.sideB().rules()};
    const auto reach = [&](const Rules* rules, double camo) {
        return std::max(0.0,
            rules->spottingDistance(viewRange, std::min(camo, rules->camouflage.cap), m_session.match().info.mode));
    };
    const double top = std::max(100.0, 100 * std::ceil(std::max(reach(sides[0], 0), reach(sides[1], 0)) / 100));
    const double line = fontMetrics().height();
    const QRectF area
        = QRectF(rect()).adjusted(fontMetrics().horizontalAdvance("0000 m") + 6, line * 2, -16, -line - 6);
    const auto at = [&](double camo, double reached) {
        return area.bottomLeft() + QPointF(camo * area.width(), -reached / top * area.height());
    };

    painter.setPen(theme().dimText);
    painter.drawText(QRectF(6, 3, width() - 12, line), Qt::AlignLeft,
        qs(fmt::format("Spotting distance by camouflage ({} view)", metres(viewRange))));
    for (const double share : {0.0, 0.5, 1.0}) {
        const QPointF row = at(0, top * share);
        painter.fillRect(QRectF(row, QSizeF(area.width(), 1)), theme().line);
        painter.drawText(QRectF(0, row.y() - line / 2, area.left() - 5, line), Qt::AlignRight, qs(metres(top * share)));
        painter.drawText(
            QRectF(at(share, 0) + QPointF(-20, 3), QSizeF(40, line)), Qt::AlignHCenter, QString::number(share));
    }
    painter.setRenderHint(QPainter::Antialiasing);
    for (int side = 0; side < 2; ++side) {
        QPolygonF curve;
        for (int percent = 0; percent <= 100; ++percent)
            curve << at(percent / 100.0, reach(sides[side], percent / 100.0));
        painter.setPen(QPen(side == 0 ? theme().text : theme().changed, side == 0 ? 1.4 : 2.2,
            side == 0 ? Qt::SolidLine : Qt::DashLine));
        painter.drawPolyline(curve);
        const QPointF key(area.right() - 42, area.top() + line * (side + 0.7));
        painter.drawLine(key, key + QPointF(26, 0));
        painter.drawText(QRectF(key + QPointF(31, -line / 2), QSizeF(line, line)), side == 0 ? "A" : "B");
    }
    if (const auto camouflage = check.figure("total"); camouflage && check.distance <= top) {
        const QPointF point = at(std::max(0.0, *camouflage), check.distance);
        paintGlyph(painter, point, 4, Glyph::Diamond, theme().spotted);
        LabelBoard(painter, size()).add(point, "this check");
    }
}

} // namespace sightline
