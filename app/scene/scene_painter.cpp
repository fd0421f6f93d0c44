#include "app/scene/scene_painter.h"

#include "app/scene/annotations.h"

#include "app/scene/inset.h"
#include "app/scene/ribbons.h"
#include "app/scene/sight_painter.h"
#include "app/scene/survey_look.h"
#include "app/scene/theme.h"
#include <QPainterPath>

namespace sightline {
namespace {

QRectF paintCompass(QPainter& painter, const Camera& camera)
{
    constexpr double kRadius = 19;
    const QPointF center(camera.viewport.width() - kRadius - 10, camera.viewport.height() - kRadius - 10);
    const Vec3 right = normalized(flat(camera.basis.right));
    const QPointF north(right.y, -right.x);
    painter.setPen(Qt::NoPen);
    painter.setBrush(withAlpha(theme().panel, 0.82));
    painter.drawEllipse(center, kRadius, kRadius);
    painter.setPen(QPen(theme().dimText, 1.5));
    painter.drawLine(center - north * 13, center + north * 2);
    painter.setPen(theme().text);
    painter.drawText(squareAround(center + north * 10, 9), Qt::AlignCenter, "N");
    return squareAround(center, kRadius);
}

/// A dome round the eye, which pales toward the horizon.
Vertices skyOf(const TriangleSink& sink, const Vec3& eye, double radius, const QColor& horizon, const QColor& zenith)
{
    constexpr std::array kRings{
        std::pair(0.0, 0.0), std::pair(3.0, 0.22), std::pair(10.0, 0.55), std::pair(28.0, 0.85), std::pair(90.0, 1.0)};
    constexpr int kWedges = 16;
    Vertices sky;
    for (std::size_t ring = 0; ring + 1 < kRings.size(); ++ring) {
        for (int wedge = 0; wedge < kWedges; ++wedge) {
            for (const auto& [round, up] : {std::pair(0, 0), {1, 0}, {1, 1}, {0, 0}, {1, 1}, {0, 1}}) {
                const auto [elevation, share] = kRings[ring + up];
                sky.push_back(sink.vertex(eye + directionOf(360.0 * (wedge + round) / kWedges, elevation) * radius,
                    blend(horizon, zenith, share)));
            }
        }
    }
    return sky;
}

void paintHiddenBodies(QPainter& painter, const DrawList& list, const Camera& camera)
{
    for (const auto& [parts, colour] : list.hiddenBodies) {
        QPainterPath outline;
        for (const Shape& part : parts) {
            const auto middle = camera.project(part.box.center);
            if (!middle)
                continue;
            Box seen{{middle->x(), middle->y(), 0}};
            for (std::size_t axis = 0; axis < 3; ++axis) {
                const QPointF edge = camera.project(part.box.center + part.box.axes[axis]).value_or(*middle) - *middle;
                seen.axes[axis] = {edge.x(), edge.y(), 0};
            }
            QPolygonF corners;
            for (const Vec3& corner : seen.shadow(part.round))
                corners << QPointF(corner.x, corner.y);
            QPainterPath piece;
            piece.addPolygon(corners);
            piece.closeSubpath();
            outline |= piece;
        }
        painter.fillPath(outline, withAlpha(colour, 0.3));
        painter.strokePath(outline, QPen(colour.lighter(125), 1.5));
    }
}

} // namespace

void ScenePainter::setScenery(std::shared_ptr<const Scenery> scenery)
{
    if (scenery == m_scenery)
        return;
    if (!m_scenery || !m_scenery->sharesGroundWith(*scenery))
        m_interests.clear();
    m_solidsStale = true;
    m_scenery = std::move(scenery);
}

void ScenePainter::refreshScenery(const DrawList& list, const Camera& camera, Tick tick, double range)
{
    // Ground must be exact round the selected units, and wherever else the camera looks closely.
    std::vector<Vec3> interests{camera.eye};
    for (const UnitTag& tag : list.tags) {
        if (tag.selected)
            interests.push_back(tag.position);
    }
    interests.insert(interests.end(), list.interests.begin(), list.interests.end());
    const double allowance = std::max(20.0, range / 6);
    const bool current = std::ranges::equal(
        interests, m_interests, [&](const Vec3& a, const Vec3& b) { return distance(a, b) < allowance; });
    const std::pair key(m_scenery->epochAt(tick), theme().dark);
    if (!current || key != m_sceneryKey) {
        m_interests = interests;
        m_sceneryKey = key;
        const TriangleSink ground = m_scenery->ground(tick, interests);
        m_renderer.setVertices(Renderer3D::Ground, ground.opaque);
        m_water = ground.translucent;
        m_solidsStale = true;
    }
    if (!std::exchange(m_solidsStale, false))
        return;
    TriangleSink solids = m_scenery->solids(tick, m_interests);
    solids.translucent.insert(solids.translucent.begin(), m_water.begin(), m_water.end());
    m_renderer.setVertices(Renderer3D::Solids, solids.opaque);
    m_renderer.setVertices(Renderer3D::FixedTranslucent, solids.translucent);
}

void ScenePainter::refreshSheets(const DrawList& list)
{
    const auto areaOf = [&](const Vec3& corner, const QSizeF& size) {
        const Vec3 local = corner - m_scenery->bounds().center();
        return QRectF({local.x, local.y}, size);
    };
    if (std::exchange(m_survey, list.survey) != list.survey) {
        const Survey& survey = list.survey ? *list.survey : Survey{};
        m_renderer.setSheet(Renderer3D::Cover, imageOf(survey),
            areaOf(survey.origin, QSizeF(survey.columns, survey.rows) * survey.side));
    }
    if (std::exchange(m_lampLight, list.lampLight) != list.lampLight) {
        const LampLight& light = list.lampLight ? *list.lampLight : LampLight{};
        m_renderer.setSheet(
            Renderer3D::Lamps, light.picture, areaOf(light.corner, QSizeF(light.picture.size()) * light.pixel));
    }
}

QImage ScenePainter::picture(const DrawList& list, const Camera& camera, Tick tick, double range, double scale)
{
    refreshScenery(list, camera, tick, range);
    refreshSheets(list);
    const Bounds& bounds = m_scenery->bounds();
    const double near = std::max(0.5, range / 60);
    const double far = distance(camera.eye, bounds.center()) + length(bounds.size()) + 500;

    TriangleSink moving(bounds.center());
    for (const Shape& shape : list.bodies) {
        const double pixels = camera.focalPixels() * length(shape.box.at({1, 1, 1}) - shape.box.center)
            / std::max(1.0, distance(camera.eye, shape.box.center));
        if (pixels > 0.7)
            moving.addShape(shape, pixels > 12 ? 2 : pixels > 3 ? 1 : 0);
    }
    for (const PlacedMesh& mesh : list.meshes)
        moving.addMesh(mesh);
    for (const Shape& shape : list.volumes)
        moving.addShape(shape, 2);
    const Ribbons ribbons = ribbonsOf(list.strokes, camera, bounds.center(), near);
    Vertices tints;
    for (const auto& [corners, colour] : list.patches) {
        for (const std::size_t corner : {0, 1, 2, 0, 2, 3})
            tints.push_back(moving.vertex(corners[corner], colour));
    }
    tints.insert(tints.end(), ribbons.whole.begin(), ribbons.whole.end());

    // Even at night, enough is left to tell what stands where.
    const double day = std::clamp(list.ambientLight, 0.0, 1.0);
    const QColor horizon = blend(QColor(24, 32, 52), theme().horizon, day);
    const Vec3 daylight = mix({0.27, 0.31, 0.5}, {1, 1, 1}, day);
    m_renderer.setVertices(
        Renderer3D::Sky, skyOf(moving, camera.eye, far * 0.6, horizon, blend(QColor(5, 8, 20), theme().zenith, day)));
    m_renderer.setVertices(Renderer3D::Bodies, moving.opaque);
    m_renderer.setVertices(Renderer3D::MovingTranslucent, moving.translucent);
    m_renderer.setVertices(Renderer3D::Tints, tints);
    m_renderer.setVertices(Renderer3D::HiddenTints, ribbons.dashed);
    m_renderer.setPlants(plantsInView(*m_scenery, list, camera, tick));

    const double subject = camera.aboard && m_interests.size() > 1
        ? distance(camera.eye,
              std::ranges::max(m_interests, {}, [&](const Vec3& place) { return dot(place, camera.basis.forward); }))
        : 1.8 * range;
    const double reach = std::exp2(std::ceil(std::log2(std::max(32.0, camera.aboard ? 64 : 2.4 * range))));
    const double stripe = std::exp2(std::round(std::log2(std::max(8.0, range / 25))));
    const Vec3 middle = camera.eye + camera.basis.forward * (camera.aboard ? subject : range)
        + flat(camera.basis.forward) * (camera.aboard ? 0 : reach / 2);
    return m_renderer.render(
        {(camera.viewport * scale).toSize().expandedTo({1, 1}), camera.matrix(bounds.center(), near, far), horizon,
            {static_cast<float>(daylight.x), static_cast<float>(daylight.y), static_cast<float>(daylight.z)},
            static_cast<float>(1 / (1300 + 3 * subject)), static_cast<float>(1 / stripe), middle - bounds.center(),
            m_shadows ? reach : 0});
}

std::vector<QRectF> ScenePainter::paintOverlay(
    QPainter& painter, const DrawList& list, const Camera& camera, PickList& picks)
{
    painter.setRenderHint(QPainter::Antialiasing);
    paintHiddenBodies(painter, list, camera);
    paintStrokes(painter, list, camera, Strokes::FlatOnly);
    LabelBoard board(painter, camera.viewport);
    if (list.sight) {
        SightDisplay display = *list.sight;
        if (!list.title.isEmpty())
            display.status.insert(display.status.begin(), {"Rules", list.title});
        paintSight(painter, display, camera);
        paintAnnotations(painter, list, camera, board);
        return board.placed();
    }

    if (list.closeUpFills)
        painter.fillRect(QRectF({}, camera.viewport), withAlpha(theme().panel, 0.55));
    const QRectF key = paintKey(painter, list);
    const QRectF title = paintTitle(painter, list, camera.viewport);
    std::vector furniture{key, title, paintSurveyKey(painter, list, camera.viewport, (key | title).bottom() + 8)};
    if (hasRoomForLegends(camera.viewport) && !list.closeUpFills)
        furniture.insert(furniture.end(),
            {paintCompass(painter, camera),
                list.hasRays ? paintRayLegend(painter, list, camera.viewport, true) : QRectF()});
    furniture.push_back(paintInset(painter, list, camera, furniture));
    for (const QRectF& area : furniture)
        board.place(area);
    if (list.closeUpFills)
        return board.placed();
    const auto underFurniture = [&](const QPointF& point) {
        return std::ranges::any_of(furniture, [&](const QRectF& area) { return area.contains(point); });
    };

    std::vector<std::pair<const UnitTag*, QPointF>> pins;
    for (const UnitTag& tag : list.tags) {
        const auto middle = camera.project(tag.position + Vec3{0, 0, tag.height / 2});
        if (!middle || !QRectF({}, camera.viewport).contains(*middle) || underFurniture(*middle))
            continue;
        const double radius = camera.focalPixels() * tag.height * 1.1 / distance(camera.eye, tag.position);
        const QPointF pin(middle->x(), std::max(8.0, middle->y() - radius - 9));
        paintGlyph(painter, pin, tag.selected ? 5 : 3.8, tag.glyph, withAlpha(tag.colour, tag.faint ? 0.6 : 1));
        picks.add(tag.unit, squareAround(*middle, std::max(14.0, radius * 1.3)));
        board.reserve(squareAround(pin, 5));
        if (tag.selected)
            board.reserve(squareAround(*middle, radius));
        if (tag.gauge)
            board.reserve(paintGauge(painter, pin - QPointF(0, 12), *tag.gauge));
        pins.emplace_back(&tag, pin - QPointF(0, tag.gauge ? 10 : 0));
    }
    paintAnnotations(painter, list, camera, board);
    const auto label = [&](bool selected) {
        for (const auto& [tag, pin] : pins) {
            if (tag->selected == selected && (selected || (tag->glyph != Glyph::Cross && list.labels == Labels::All)))
                picks.add(tag->unit,
                    board.add(pin, tag->name, tag->status, selected ? tag->colour : QColor(Qt::transparent)));
        }
    };
    if (list.labels == Labels::None)
        return board.placed();
    label(true);
    if (list.hasRays || list.hasShot)
        paintCaptions(board, list, camera);
    for (const Stroke& stroke : list.strokes) {
        const auto line = stroke.haloed ? camera.project(stroke.line) : std::nullopt;
        for (int step = 0; line && step * 8 < line->length(); ++step)
            board.reserve(squareAround(line->pointAt(step * 8 / line->length()), 4));
    }
    label(false);
    if (!list.hasRays && !list.hasShot)
        paintCaptions(board, list, camera); // Overlays' captions give way to the units' names.
    return board.placed();
}

} // namespace sightline
