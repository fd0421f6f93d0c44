#include "app/scene/overlay.h"

#include "app/scene/compose.h"
#include "app/scene/theme.h"

namespace sightline {

void paintGlyph(QPainter& painter, const QPointF& center, double radius, Glyph glyph, const QColor& colour)
{
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.translate(center);
    const bool filled = glyph != Glyph::Ring && glyph != Glyph::Cross && glyph != Glyph::Question;
    painter.setPen(filled ? QPen(withAlpha(theme().panel, 0.8), 1)
                          : QPen(colour, std::max(1.3, radius * 0.4), Qt::SolidLine, Qt::RoundCap));
    painter.setBrush(filled ? QBrush(colour) : QBrush());
    const double r = radius;
    switch (glyph) {
    case Glyph::Dot: painter.drawEllipse(QPointF(), r, r); break;
    case Glyph::Ring: painter.drawEllipse(QPointF(), r * 0.9, r * 0.9); break;
    case Glyph::Square: painter.drawRect(squareAround({}, r * 0.9)); break;
    case Glyph::Diamond:
        painter.drawPolygon(QPolygonF({{0, -r * 1.25}, {r * 1.25, 0}, {0, r * 1.25}, {-r * 1.25, 0}}));
        break;
    case Glyph::Triangle:
        painter.drawPolygon(QPolygonF({{0, -r * 1.1}, {r * 1.1, r * 0.9}, {-r * 1.1, r * 0.9}}));
        break;
    case Glyph::Cross:
        painter.drawLines(
            QList<QLineF>{{-r * 0.8, -r * 0.8, r * 0.8, r * 0.8}, {-r * 0.8, r * 0.8, r * 0.8, -r * 0.8}});
        break;
    case Glyph::Question:
        painter.drawArc(QRectF(-r * 0.6, -r * 1.1, r * 1.2, r * 1.2), 170 * 16, -260 * 16);
        painter.drawPoint(QPointF(0, r));
        break;
    }
    painter.restore();
}

QIcon glyphIcon(Glyph glyph, const QColor& colour)
{
    QPixmap picture(48, 48);
    picture.fill(Qt::transparent);
    QPainter painter(&picture);
    painter.scale(3, 3);
    paintGlyph(painter, {8, 8}, 4.5, glyph, colour);
    return picture;
}

void paintNumbered(QPainter& painter, const QPointF& center, double radius, const QString& number, const QColor& colour)
{
    const QPolygonF diamond({{0, -radius}, {radius, 0}, {0, radius}, {-radius, 0}});
    const QPointF baseline = center + QPointF(0.7, -0.7) * radius;
    painter.setBrush(Qt::NoBrush);
    const QColor shade = colour.lightness() > 110 ? QColor(0, 0, 0, 170) : QColor(255, 255, 255, 170);
    for (const bool under : {true, false}) {
        painter.setPen(QPen(under ? shade : colour, under ? 3.4 : 1.5));
        painter.drawPolygon(diamond.translated(center));
        painter.drawText(baseline + (under ? QPointF(1, 1) : QPointF()), number);
    }
}

QRectF paintGauge(QPainter& painter, const QPointF& center, const Gauge& gauge)
{
    const QRectF bar(center - QPointF(17, 3), QSizeF(34, 6));
    painter.fillRect(bar.adjusted(-1, -1, 1, 1), withAlpha(theme().panel, 0.9));
    painter.fillRect(bar.adjusted(0, 0, (gauge.filled - 1) * bar.width(), 0), theme().of(gauge.tone));
    for (const double notch : gauge.notches)
        painter.fillRect(QRectF(bar.left() + notch * bar.width(), bar.top() - 2, 1, bar.height() + 4), theme().text);
    return bar.adjusted(-1, -2, 1, 2);
}

QRectF paintSurveyKey(QPainter& painter, const DrawList& list, const QSizeF& size, double top)
{
    if (!list.survey || !list.hasSurveyKey)
        return {};
    const QFontMetricsF metrics(painter.font());
    const double row = metrics.height() + 3;
    const QString title = metrics.elidedText(qs(list.survey->title), Qt::ElideRight, size.width() - 32);
    std::vector<QPointF> places;
    QPointF next(8, row + 4);
    double width = metrics.horizontalAdvance(title) + 16;
    std::vector<Shade> shades = list.survey->shades;
    std::erase_if(shades, [](const Shade& shade) { return shade.meaning.empty(); });
    for (const Shade& shade : shades) {
        const double wide = metrics.horizontalAdvance(qs(shade.meaning)) + 30;
        next = next.x() + wide > size.width() - 16 ? QPointF(8, next.y() + row) : next;
        places.push_back(std::exchange(next, next + QPointF(wide, 0)));
        width = std::max(width, next.x());
    }
    const QRectF area(8, top, width, next.y() + row + 4);
    painter.setPen(Qt::NoPen);
    painter.setBrush(withAlpha(theme().panel, 0.88));
    painter.drawRoundedRect(area, 4, 4);
    painter.setPen(theme().text);
    painter.drawText(QRectF(16, top + 4, width, row), Qt::AlignVCenter, title);
    for (std::size_t index = 0; const Shade& shade : shades) {
        const QRectF sample(area.topLeft() + places[index++] + QPointF(0, row / 2 - 6), QSizeF(16, 12));
        const auto [red, green, blue, alpha] = shade.colour;
        painter.fillRect(sample, theme().lowGround);
        painter.fillRect(
            sample, QBrush(QColor(red, green, blue, alpha), shade.hatched ? Qt::Dense4Pattern : Qt::SolidPattern));
        painter.drawText(sample.adjusted(20, -row, 200, row), Qt::AlignVCenter, qs(shade.meaning));
    }
    return area;
}

void paintClaim(QPainter& painter, const QPointF& center, bool spotted)
{
    paintGlyph(painter, center, spotted ? 4.6 : 3.4, spotted ? Glyph::Diamond : Glyph::Ring, theme().claim);
}

void LabelBoard::place(const QRectF& area)
{
    reserve(area);
    if (!area.isEmpty())
        m_placed.push_back(area);
}

QRectF LabelBoard::freePlaceFor(QRectF area) const
{
    constexpr int kStep = 6;
    for (int shift = 0; shift < m_area.height(); shift += kStep) {
        for (const QRectF& moved : {area.translated(0, -shift), area.translated(0, shift)}) {
            if (moved.top() >= 0 && moved.bottom() <= m_area.height()
                && std::ranges::none_of(m_placed, [&](const QRectF& other) { return other.intersects(moved); }))
                return moved;
        }
    }
    return area;
}

/// Draws the leader to it, if it needs one.
std::optional<QRectF> LabelBoard::placeBeside(const QPointF& anchor, const QSizeF& size)
{
    const double above = -size.height() - 9;
    const std::array<QPointF, 8> offsets{
        {{-size.width() / 2, above}, {10, -size.height() / 2}, {-size.width() - 10, -size.height() / 2},
            {-size.width() / 2, 11}, {-size.width() / 2, above - size.height() - 3},
            {-size.width() / 2, 14 + size.height()}, {-size.width() - 20, above / 2}, {20, above / 2}}};
    for (const QPointF& offset : offsets) {
        QRectF area(anchor + offset, size);
        if (offset.x() == -size.width() / 2)
            area.moveLeft(std::max(2.0, std::min(area.left(), m_area.width() - size.width() - 2)));
        const double gap = std::max(area.top() - anchor.y(), anchor.y() - area.bottom());
        const QRectF leader = gap > 12
            ? QRectF(anchor + QPointF(-1, area.top() > anchor.y() ? 10 : -gap), QSizeF(2, gap - 10))
            : QRectF();
        if (!m_area.contains(area) || std::ranges::any_of(m_taken, [&](const QRectF& taken) {
                return taken.intersects(area) || taken.intersects(leader);
            }))
            continue;
        m_taken.push_back(leader);
        if (!leader.isEmpty()) {
            m_painter.setPen(theme().dimText);
            m_painter.drawLine(anchor, anchor + QPointF(0, area.top() > anchor.y() ? gap : -gap));
        }
        return area;
    }
    return std::nullopt;
}

QRectF LabelBoard::add(const QPointF& anchor, const QString& text, const QString& detail, const QColor& border)
{
    constexpr double kPad = 5;
    constexpr double kLongest = 190;
    if (!m_area.contains(anchor))
        return {};
    const QFontMetricsF metrics(m_painter.font());
    const QString shown = metrics.elidedText(text, Qt::ElideRight, kLongest);
    const double textWidth = metrics.horizontalAdvance(shown);
    const QSizeF size(
        textWidth + 2 * kPad + (detail.isEmpty() ? 0 : metrics.horizontalAdvance(detail) + kPad), metrics.height() + 4);
    std::optional<QRectF> found = placeBeside(anchor, size);
    if (!found && border.alpha() > 0) {
        const double left = std::max(2.0, std::min(anchor.x() - size.width() / 2, m_area.width() - size.width() - 2));
        const QRectF away = freePlaceFor({QPointF(left, anchor.y() - size.height() - 9), size});
        if (std::ranges::none_of(m_placed, [&](const QRectF& other) { return other.intersects(away); })) {
            found = away;
            m_painter.setPen(QPen(border, 1.4));
            m_painter.drawLine(anchor, QPointF(anchor.x(), std::clamp(anchor.y(), away.top(), away.bottom())));
        }
    }
    if (!found)
        return {};
    const QRectF area = *found;
    m_taken.push_back(area.adjusted(-1, -1, 1, 1));
    m_placed.push_back(area);
    m_painter.setPen(QPen(border, 1.4));
    m_painter.setBrush(withAlpha(theme().panel, border.alpha() > 0 ? 0.94 : 0.74));
    m_painter.drawRoundedRect(area, 3, 3);
    m_painter.setPen(theme().text);
    m_painter.drawText(area.adjusted(kPad, 0, 0, 0), Qt::AlignVCenter | Qt::TextSingleLine, shown);
    m_painter.setPen(theme().dimText);
    m_painter.drawText(area.adjusted(2 * kPad + textWidth, 0, 0, 0), Qt::AlignVCenter, detail);
    return area;
}

void paintStrokes(QPainter& painter, const DrawList& list, const Projection& projection, Strokes which)
{
    for (const Stroke& stroke : list.strokes) {
        const auto line = projection.project(stroke.line);
        if (!line || (stroke.inDepth && which == Strokes::FlatOnly))
            continue;
        if (stroke.haloed) {
            painter.setPen(QPen(withAlpha(theme().panel, 0.8), stroke.width + 3, Qt::SolidLine, Qt::RoundCap));
            painter.drawLine(*line);
        }
        painter.setPen(QPen(stroke.colour, stroke.width, stroke.style));
        painter.drawLine(*line);
    }
    const QRectF view({}, projection.size());
    for (const Mark& mark : list.marks) {
        if (const auto point = projection.project(mark.position); point && view.contains(*point))
            paintGlyph(painter, *point, mark.radius, mark.glyph, mark.colour);
    }
    for (const Mark& mark : list.numbered) {
        if (const auto point = projection.project(mark.position); point && view.contains(*point))
            paintNumbered(painter, *point, mark.radius, mark.caption, mark.colour);
    }
}

void paintCaptions(LabelBoard& board, const DrawList& list, const Projection& projection)
{
    for (const Mark& mark : list.marks) {
        if (const auto point = projection.project(mark.position); point && !mark.caption.isEmpty())
            board.add(*point, mark.caption);
    }
}

QRectF paintRayLegend(QPainter& painter, const DrawList& list, const QSizeF& size, bool inDepth)
{
    constexpr double kSample = 42;
    const QFontMetricsF metrics(painter.font());
    std::vector<RayLook> looks;
    for (RayLook look : rayLooks()) {
        look.style = inDepth ? Qt::SolidLine : look.style;
        if (std::ranges::any_of(list.strokes,
                [&](const Stroke& stroke) { return stroke.isRay && stroke.colour.rgb() == look.colour.rgb(); }))
            looks.push_back(look);
    }
    if (inDepth)
        looks.push_back({theme().text, Qt::DashLine, Glyph::Dot, "behind, from here"});
    const double row = metrics.height() + 2;
    const QSizeF extent(
        kSample + metrics.horizontalAdvance("behind, from here") + 16, row * static_cast<double>(looks.size()) + 8);
    const QRectF area(QPointF(8, size.height() - extent.height() - 8), extent);
    painter.setPen(Qt::NoPen);
    painter.setBrush(withAlpha(theme().panel, 0.82));
    painter.drawRoundedRect(area, 4, 4);
    double y = area.top() + 4 + row / 2;
    for (const RayLook& look : looks) {
        painter.setPen(QPen(look.colour, 1.6, look.style));
        painter.drawLine(QPointF(area.left() + 7, y), QPointF(area.left() + kSample - 13, y));
        if (!inDepth || &look != &looks.back())
            paintGlyph(painter, {area.left() + kSample - 5, y}, 3.8, look.glyph, look.colour);
        painter.setPen(theme().text);
        painter.drawText(
            QRectF(area.left() + kSample + 6, y - row / 2, extent.width(), row), Qt::AlignVCenter, look.name);
        y += row;
    }
    return area;
}

QRectF paintTitle(QPainter& painter, const DrawList& list, const QSizeF& size)
{
    if (list.title.isEmpty())
        return {};
    const QFontMetricsF metrics(painter.font());
    const QString text = metrics.elidedText(list.title, Qt::ElideRight, size.width() - 32);
    const QSizeF extent(metrics.horizontalAdvance(text) + 16, metrics.height() + 8);
    const QRectF area(QPointF(size.width() - extent.width() - 8, 8), extent);
    painter.setPen(QPen(theme().changed, 1.4));
    painter.setBrush(withAlpha(theme().panel, 0.94));
    painter.drawRoundedRect(area, 4, 4);
    painter.setPen(theme().text);
    painter.drawText(area, Qt::AlignCenter, text);
    return area;
}

QRectF paintKey(QPainter& painter, const DrawList& list)
{
    const QFontMetricsF metrics(painter.font());
    double widest = 0;
    for (const Mark& entry : list.key)
        widest = std::max(widest, metrics.horizontalAdvance(entry.caption));
    if (widest == 0)
        return {};
    const double row = metrics.height() + 2;
    const QRectF area(8, 8, widest + 32, row * static_cast<double>(list.key.size()) + 8);
    painter.setPen(Qt::NoPen);
    painter.setBrush(withAlpha(theme().panel, 0.82));
    painter.drawRoundedRect(area, 4, 4);
    painter.setPen(theme().text);
    double y = area.top() + 4;
    for (const Mark& entry : list.key) {
        paintGlyph(painter, {area.left() + 12, y + row / 2}, entry.radius, entry.glyph, entry.colour);
        painter.drawText(QRectF(area.left() + 24, y, widest + 4, row), Qt::AlignVCenter, entry.caption);
        y += row;
    }
    return area;
}

UnitIndex PickList::at(const QPointF& point) const
{
    UnitIndex nearest = kNoUnit;
    double least = kInfinity;
    for (const auto& [unit, area] : m_areas) {
        if (const double away = QLineF(point, area.center()).length(); area.contains(point) && away < least) {
            nearest = unit;
            least = away;
        }
    }
    return nearest;
}

std::optional<QPointF> PickList::placeOf(UnitIndex unit) const
{
    const auto found = std::ranges::find(m_areas, unit, [](const auto& entry) { return entry.first; });
    return found == m_areas.end() ? std::nullopt : std::optional(found->second.center());
}

} // namespace sightline
