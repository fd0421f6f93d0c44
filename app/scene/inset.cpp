#include "app/scene/inset.h"

#include "app/scene/drawing_painter.h"
#include "app/scene/theme.h"

namespace sightline {

namespace {

constexpr double kInsetMargin = 8;

/// Empty where it would hide a selected unit in every corner.
QRectF freestCorner(
    const QSizeF& size, const DrawList& list, const Projection& projection, std::span<const QRectF> taken)
{
    const QSizeF view = projection.size();
    std::vector<QRectF> places;
    for (const bool top : {true, false}) {
        for (const double left : {view.width() - size.width() - kInsetMargin, kInsetMargin}) {
            QRectF area({left, top ? kInsetMargin : view.height() - size.height() - kInsetMargin}, size);
            for (const QRectF& other : taken) {
                if (other.intersects(area) && (other.center().y() < view.height() / 2) == top)
                    top ? area.moveTop(other.bottom() + 6) : area.moveBottom(other.top() - 6);
            }
            places.push_back(area);
        }
    }
    std::erase_if(places, [&](const QRectF& area) {
        return std::ranges::any_of(taken, [&](const QRectF& other) { return other.intersects(area); });
    });
    // The first leaves room for a label, and the second only for the unit.
    for (const double margin : {30.0, 6.0}) {
        for (const QRectF& area : places) {
            if (std::ranges::none_of(list.tags, [&](const UnitTag& tag) {
                    const auto place = projection.project(tag.position);
                    return tag.selected && place
                        && area.adjusted(-margin, -margin / 2, margin, 1.5 * margin).contains(*place);
                }))
                return area;
        }
    }
    return {};
}

} // namespace

QRectF paintInset(QPainter& painter, const DrawList& list, const Projection& projection, std::span<const QRectF> taken)
{
    constexpr double kNarrowest = 120;
    const QSizeF view = projection.size();
    if (!list.closeUp || (list.survey && !hasRoomForLegends(view)))
        return {};
    painter.save();
    if (list.closeUpFills) {
        QFont large = painter.font();
        large.setPixelSize(view.width() > 600 ? 17 : 14);
        painter.setFont(large);
    }
    const QFontMetricsF metrics(painter.font());
    const double row = metrics.height() + 2;
    const double titleRow = list.title.isEmpty() ? 0 : row + kInsetMargin;
    const double tallest = list.closeUpFills ? view.height() - titleRow - 2 * kInsetMargin : view.height() * 0.54;
    double width = std::min((tallest - 3 * row) * CloseUp::kAspect,
        list.closeUpFills ? view.width() - 2 * kInsetMargin : std::clamp(view.width() * 0.38, 220.0, 420.0));
    QRectF area;
    Drawing drawing;
    while (area.isEmpty() && width >= kNarrowest) {
        drawing = closeUpFigure(
            *list.closeUp, width, row, [&](const std::string& text) { return metrics.horizontalAdvance(qs(text)); });
        const QSizeF size(drawing.width, drawing.height);
        area = list.closeUpFills
            ? QRectF(QPointF(view.width() - size.width(), view.height() + titleRow - size.height()) / 2, size)
            : freestCorner(size, list, projection, taken);
        width *= 0.85;
    }
    if (!area.isEmpty()) {
        painter.setPen(QPen(theme().line, 1));
        painter.setBrush(theme().panel);
        painter.drawRoundedRect(area, 4, 4);
        painter.setClipRect(area, Qt::IntersectClip);
        painter.translate(area.topLeft());
        paintDrawing(painter, drawing);
    }
    painter.restore();
    return area;
}

} // namespace sightline
