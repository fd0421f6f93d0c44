#pragma once

#include "app/scene/camera.h"
#include "app/scene/draw_list.h"

#include <QIcon>
#include <QPainter>

/// Lines, marks and labels, painted over either view so that nothing in the scene can hide them.
namespace sightline {

void paintGlyph(QPainter& painter, const QPointF& center, double radius, Glyph glyph, const QColor& colour);

QIcon glyphIcon(Glyph glyph, const QColor& colour);

/// An open diamond with a number at its upper right.
void paintNumbered(
    QPainter& painter, const QPointF& center, double radius, const QString& number, const QColor& colour);

/// Centred on a point. Returns the area that it covers.
QRectF paintGauge(QPainter& painter, const QPointF& center, const Gauge& gauge);

/// The title and the shades of the list's survey, along the top. Returns the area that it covers.
QRectF paintSurveyKey(QPainter& painter, const DrawList& list, const QSizeF& size, double top);

/// The server's word: a diamond for a spot, a ring for its end.
void paintClaim(QPainter& painter, const QPointF& center, bool spotted);

/// Places labels so that none overlaps another or leaves the view; one with no room is left out.
class LabelBoard {
public:
    LabelBoard(QPainter& painter, const QSizeF& size)
        : m_painter(painter)
        , m_area({}, size)
    {
    }

    /// Keeps labels off a part of the picture.
    void reserve(const QRectF& area) { m_taken.push_back(area); }
    /// The same for a panel, or a label that is painted elsewhere.
    void place(const QRectF& area);
    /// The nearest place, straight above or below, where an area would cover no label.
    QRectF freePlaceFor(QRectF area) const;
    const std::vector<QRectF>& placed() const { return m_placed; }

    /// Returns where the label went, or an empty rectangle. One with a border, as the selection's have, goes further
    /// off and over the picture before it is left out.
    QRectF add(
        const QPointF& anchor, const QString& text, const QString& detail = {}, const QColor& border = Qt::transparent);

private:
    std::optional<QRectF> placeBeside(const QPointF& anchor, const QSizeF& size);

    QPainter& m_painter;
    QRectF m_area;
    std::vector<QRectF> m_taken;
    std::vector<QRectF> m_placed;
};

enum class Strokes { All, FlatOnly };
void paintStrokes(QPainter& painter, const DrawList& list, const Projection& projection, Strokes which);
void paintCaptions(LabelBoard& board, const DrawList& list, const Projection& projection);

/// What the list's kinds of ray look like, in the bottom left corner. Returns the area that it covers.
QRectF paintRayLegend(QPainter& painter, const DrawList& list, const QSizeF& size, bool inDepth);
inline bool hasRoomForLegends(const QSizeF& size)
{
    return size.width() > 520 && size.height() > 260;
}

/// The draw list's title, in the top right corner. Returns the area that it covers.
QRectF paintTitle(QPainter& painter, const DrawList& list, const QSizeF& size);

/// The draw list's key, in the top left corner. Returns the area that it covers.
QRectF paintKey(QPainter& painter, const DrawList& list);

/// Where each unit can be clicked.
class PickList {
public:
    void clear() { m_areas.clear(); }
    /// Areas that are added from now on are given from this point.
    void setOrigin(const QPointF& origin) { m_origin = origin; }
    void add(UnitIndex unit, const QRectF& area) { m_areas.emplace_back(unit, area.translated(m_origin)); }
    UnitIndex at(const QPointF& point) const;
    std::optional<QPointF> placeOf(UnitIndex unit) const;

private:
    QPointF m_origin;
    std::vector<std::pair<UnitIndex, QRectF>> m_areas;
};

inline QRectF squareAround(const QPointF& center, double radius)
{
    return {center - QPointF(radius, radius), QSizeF(2 * radius, 2 * radius)};
}

} // namespace sightline
