#include "app/scene/map_painter.h"

#include "app/scene/annotations.h"

#include "app/scene/inset.h"
#include "app/scene/survey_look.h"
#include "app/scene/theme.h"
#include "core/world/words/phrases.h"

namespace sightline {
namespace {

/// The shape's shadow under a sun straight above.
void paintFootprint(QPainter& painter, const Shape& shape, const MapProjection& projection)
{
    const Bounds bounds = shape.box.bounds();
    if (!QRectF(projection.at(bounds.low), projection.at(bounds.high))
            .normalized()
            .intersects(QRectF({}, projection.viewport)))
        return;
    QPolygonF outline;
    for (const Vec3& corner : shape.box.shadow(shape.round))
        outline << projection.at(corner);
    painter.setPen(Qt::NoPen);
    painter.setBrush(shape.colour);
    painter.drawPolygon(outline);
}

void paintGroundCover(QPainter& painter, const DrawList& list, const MapProjection& projection)
{
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing, false); // It would show the seams between patches.
    painter.setPen(Qt::NoPen);
    if (list.ambientLight < 1)
        painter.fillRect(QRectF({}, projection.viewport), withAlpha(QColor(8, 12, 34), 0.5 * (1 - list.ambientLight)));
    if (const auto& light = list.lampLight) {
        painter.save();
        painter.setRenderHint(QPainter::SmoothPixmapTransform);
        painter.setOpacity(0.75);
        painter.translate(projection.at(light->corner));
        painter.scale(light->pixel * projection.pixelsPerMetre, -light->pixel * projection.pixelsPerMetre);
        painter.drawImage(QPointF(), light->picture);
        painter.restore();
    }
    for (const auto& [corners, colour] : list.patches) {
        std::array<QPointF, 4> outline;
        std::ranges::transform(corners, outline.begin(), [&](const Vec3& corner) { return projection.at(corner); });
        painter.setBrush(colour);
        painter.drawPolygon(outline.data(), outline.size());
    }
    if (list.survey && !list.survey->spots.empty()) {
        const double scale = list.survey->side * projection.pixelsPerMetre / 2;
        painter.translate(projection.at(list.survey->origin));
        painter.scale(scale, -scale);
        painter.drawImage(QPointF(), imageOf(*list.survey));
    }
    painter.restore();
}

void paintRings(QPainter& painter, const DrawList& list, const MapProjection& projection)
{
    painter.setBrush(Qt::NoBrush);
    for (const RangeRing& ring : list.rings) {
        const double radius = ring.radius * projection.pixelsPerMetre;
        painter.setPen(QPen(withAlpha(ring.colour, 0.85), 1.3, radius < 3000 ? ring.style : Qt::SolidLine));
        painter.drawEllipse(projection.at(ring.center), radius, radius);
    }
}

void labelRings(LabelBoard& board, const DrawList& list, const MapProjection& projection)
{
    constexpr double kSmallestLabelled = 24;
    for (const RangeRing& ring : list.rings) {
        const double inward = bearingOf(projection.center - ring.center);
        for (const double turn : {50.0, -50.0, 0.0, 100.0, -100.0, 180.0}) {
            if (ring.radius * projection.pixelsPerMetre < kSmallestLabelled
                || !board.add(projection.at(ring.center + directionOf(inward + turn) * ring.radius), ring.caption)
                    .isEmpty())
                break;
        }
    }
}

/// A bar for each direction, longer for more cover. Behind a solid or terrain it is longest, and capped.
void paintCover(QPainter& painter, const DrawList& list, const MapProjection& projection)
{
    const QPointF center = projection.at(list.coverCenter);
    for (const CoverSector& sector : list.cover) {
        const Vec3 way = directionOf(sector.bearing);
        const auto at = [&](double radius) { return center + QPointF(way.x, -way.y) * radius; };
        const bool hard = sector.clearance == Clearance::Blocked;
        const QColor colour = hard                     ? theme().text
            : sector.bonus > 0                         ? theme().litFoliage
            : sector.clearance == Clearance::Uncertain ? theme().uncertain
                                                       : theme().panel;
        painter.setPen(QPen(colour, hard ? 3.2 : 2, Qt::SolidLine, Qt::FlatCap));
        painter.drawLine(at(15), at(17 + 11 * sector.bonus));
    }
}

QRectF paintScaleBar(QPainter& painter, const MapProjection& projection)
{
    const double wanted = 70 / projection.pixelsPerMetre;
    const double decade = std::pow(10, std::floor(std::log10(wanted)));
    const double span = decade * (wanted >= 5 * decade ? 5 : wanted >= 2 * decade ? 2 : 1);
    const QString text = qs(metres(span));
    const QFontMetricsF metrics(painter.font());
    const double bar = span * projection.pixelsPerMetre;
    const QSizeF size(bar + metrics.horizontalAdvance(text) + 18, metrics.height() + 4);
    const QRectF area(
        QPointF(projection.viewport.width() - size.width() - 6, projection.viewport.height() - size.height() - 6),
        size);
    painter.fillRect(area, withAlpha(theme().panel, 0.8));
    painter.setPen(QPen(theme().text, 2));
    painter.drawLine(QPointF(area.left() + 6, area.center().y()), QPointF(area.left() + 6 + bar, area.center().y()));
    painter.drawText(area.adjusted(bar + 12, 0, 0, 0), Qt::AlignVCenter, text);
    return area;
}

} // namespace

void MapPainter::setScenery(std::shared_ptr<const Scenery> scenery)
{
    if (scenery == m_scenery)
        return;
    if (!m_scenery || !m_scenery->sharesGroundWith(*scenery))
        m_pictures.clear();
    m_backdrop = {};
    m_scenery = std::move(scenery);
}

void MapPainter::paintBackdrop(const MapProjection& projection, Tick tick, double pixelRatio)
{
    if (std::exchange(m_picturesDark, theme().dark) != theme().dark)
        m_pictures.clear();
    m_pictures.resize(m_scenery->reliefs().size());
    m_backdrop = QImage((projection.viewport * pixelRatio).toSize(), QImage::Format_RGB32);
    m_backdrop.setDevicePixelRatio(pixelRatio);
    m_backdrop.fill(theme().panel);
    QPainter painter(&m_backdrop);
    painter.setRenderHint(QPainter::SmoothPixmapTransform);
    for (std::size_t index = 0; index < m_pictures.size(); ++index) {
        const Relief& relief = m_scenery->reliefs()[index];
        const QRectF area
            = QRectF(projection.at(relief.bounds().low), projection.at(relief.bounds().high)).normalized();
        if (!m_scenery->shows(relief, tick) || !area.intersects(QRectF({}, projection.viewport)))
            continue;
        if (m_pictures[index].isNull())
            m_pictures[index] = relief.picture();
        painter.drawImage(area, m_pictures[index], QRectF(m_pictures[index].rect()).adjusted(0.5, 0.5, -0.5, -0.5));
    }
    if (m_pictures.empty())
        painter.fillRect(QRectF({}, projection.viewport), QBrush(theme().line, Qt::BDiagPattern));
    painter.setRenderHint(QPainter::Antialiasing);

    for (const Solid& solid : m_scenery->map().solids) {
        if (!m_scenery->shows(solid, tick))
            continue;
        if (!solid.mesh) {
            paintFootprint(painter, {solid.box, false, Scenery::colourOf(solid)}, projection);
            continue;
        }
        painter.setPen(QPen(theme().line, 0.5));
        painter.setBrush(Scenery::colourOf(solid));
        for (const auto& [a, b, c] : solid.mesh->triangles)
            painter.drawPolygon(QPolygonF({projection.at(solid.mesh->vertices[a]),
                projection.at(solid.mesh->vertices[b]), projection.at(solid.mesh->vertices[c])}));
    }
    for (const Foliage& foliage : m_scenery->map().foliage) {
        if (m_scenery->shows(foliage, tick))
            paintFootprint(painter, {foliage.box, foliage.shape == FoliageShape::Ellipsoid, Scenery::colourOf(foliage)},
                projection);
    }
}

void MapPainter::paint(
    QPainter& painter, const DrawList& list, const MapProjection& projection, Tick tick, PickList& picks)
{
    const double pixelRatio = painter.device()->devicePixelRatioF();
    const BackdropKey key{projection.center, projection.pixelsPerMetre, projection.viewport, pixelRatio,
        m_scenery->epochAt(tick), theme().dark};
    if (m_backdrop.isNull() || key != m_backdropKey)
        paintBackdrop(projection, tick, pixelRatio);
    m_backdropKey = key;
    painter.drawImage(QPointF(), m_backdrop);
    painter.setRenderHint(QPainter::Antialiasing);
    paintGroundCover(painter, list, projection);
    for (const Shape& volume : list.volumes)
        paintFootprint(painter, volume, projection);
    paintRings(painter, list, projection);
    paintStrokes(painter, list, projection, Strokes::All);
    paintCover(painter, list, projection);

    const bool roomy = hasRoomForLegends(projection.viewport);
    LabelBoard board(painter, projection.viewport);

    for (auto tag = list.tags.rbegin(); tag != list.tags.rend(); ++tag) {
        const QPointF point = projection.at(tag->position);
        const Vec3 gun = directionOf(tag->gunBearing);
        if (tag->glyph != Glyph::Cross) {
            painter.setPen(QPen(tag->colour, 1.6));
            painter.drawLine(point, point + QPointF(gun.x, -gun.y) * 11);
        }
        paintGlyph(painter, point, tag->selected ? 5.5 : 4, tag->glyph, withAlpha(tag->colour, tag->faint ? 0.6 : 1));
        picks.add(tag->unit, squareAround(point, 10));
        if (tag->gauge && (roomy || tag->gauge->filled > 0))
            board.reserve(paintGauge(painter, point + QPointF(0, 12), *tag->gauge));
    }
    const QRectF title = paintTitle(painter, list, projection.viewport);
    const QRectF overlayKey = roomy ? paintKey(painter, list) : QRectF();
    std::vector furniture{paintScaleBar(painter, projection), title, overlayKey};
    if (roomy)
        furniture.insert(furniture.end(),
            {paintSurveyKey(painter, list, projection.viewport, (overlayKey | title).bottom() + 8),
                list.hasRays ? paintRayLegend(painter, list, projection.viewport, false) : QRectF()});
    furniture.push_back(paintInset(painter, list, projection, furniture));
    for (const QRectF& area : furniture)
        board.place(area);
    if (list.closeUpFills)
        return;
    if (!list.cover.empty())
        board.reserve(squareAround(projection.at(list.coverCenter), 26));
    paintAnnotations(painter, list, projection, board);
    if (list.labels == Labels::None)
        return;
    for (const UnitTag& tag : list.tags) {
        if (tag.selected || (roomy && !tag.faint && list.labels == Labels::All))
            picks.add(tag.unit,
                board.add(projection.at(tag.position), tag.name, roomy ? tag.status : QString(),
                    tag.selected ? tag.colour : QColor(Qt::transparent)));
    }
    labelRings(board, list, projection);
    if (roomy)
        paintCaptions(board, list, projection);
}

} // namespace sightline
