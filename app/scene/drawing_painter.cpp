#include "app/scene/drawing_painter.h"

#include "app/scene/overlay.h"
#include "app/scene/theme.h"

namespace sightline {
namespace {

void paintShape(QPainter& painter, const Drawing::Shape& shape, double width)
{
    QPolygonF points;
    for (const auto& [x, y] : shape.points)
        points << QPointF(x, y);
    const QColor colour = theme().of(shape.ink);
    const QBrush brush(colour, shape.hatched ? Qt::FDiagPattern : Qt::SolidPattern);
    painter.setPen(QPen(colour, shape.ink.width, penStyleOf(shape.ink.dash)));
    painter.setBrush(Qt::NoBrush);
    // Blocks that touch would show seams.
    painter.setRenderHint(QPainter::Antialiasing, shape.kind != Drawing::Shape::Kind::Block);

    switch (shape.kind) {
    case Drawing::Shape::Kind::Block: return painter.fillRect(QRectF(points[0], points[1]), brush);
    case Drawing::Shape::Kind::Area:
        painter.setPen(Qt::NoPen);
        painter.setBrush(brush);
        return painter.drawPolygon(points);
    case Drawing::Shape::Kind::Line: return painter.drawPolyline(points);
    case Drawing::Shape::Kind::Circle: return painter.drawEllipse(points[0], shape.radius, shape.radius);
    case Drawing::Shape::Kind::Symbol: return paintGlyph(painter, points[0], shape.radius, shape.glyph, colour);
    case Drawing::Shape::Kind::Text: break;
    }
    constexpr std::array kSides{Qt::AlignLeft, Qt::AlignHCenter, Qt::AlignRight};
    const QString text = width > 0 && shape.align == Drawing::Align::Start
        ? QFontMetricsF(painter.font()).elidedText(qs(shape.text), Qt::ElideRight, width - points[0].x())
        : qs(shape.text);
    painter.drawText(QRectF(points[0], QSizeF(0.01, 0.01)),
        Qt::TextDontClip | Qt::AlignVCenter | kSides[static_cast<std::size_t>(shape.align)], text);
}

} // namespace

void paintDrawing(QPainter& painter, const Drawing& drawing)
{
    painter.save();
    for (const Drawing::Shape& shape : drawing.shapes)
        paintShape(painter, shape, drawing.width);
    painter.restore();
}

} // namespace sightline
