#include "app/scene/scene_painter.h"

#include "app/scene/annotations.h"

#include "app/scene/sight_painter.h"
#include "app/scene/survey_look.h"
#include "app/scene/theme.h"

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

} // namespace

void ScenePainter::setScenery(std::shared_ptr<const Scenery> scenery)
{
    m_scenery = std::move(scenery);
    m_interests.clear();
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
    const std::tuple key(m_scenery->epochAt(tick), theme().dark, list.liftedFoliage);
    if (current && key == m_sceneryKey)
        return;
    m_interests = interests;
    m_sceneryKey = key;
    const TriangleSink fixed = m_scenery->triangles(tick, interests, list.liftedFoliage);
    m_renderer.setVertices(Renderer3D::FixedOpaque, fixed.opaque);
    m_renderer.setVertices(Renderer3D::FixedTranslucent, fixed.translucent);
}

QImage ScenePainter::picture(const DrawList& list, const Camera& camera, Tick tick, double range, double scale)
{
    refreshScenery(list, camera, tick, range);
    const Bounds& bounds = m_scenery->bounds();
    TriangleSink moving(bounds.center());
    for (const Shape& shape : list.bodies)
        moving.addShape(shape, 1);
    for (const Shape& shape : list.volumes)
        moving.addShape(shape, 2);
    for (const auto& [corners, colour] : list.patches) {
        for (const std::size_t corner : {0, 1, 2, 0, 2, 3})
            moving.translucent.push_back(moving.vertex(corners[corner], colour, 1));
    }
    if (std::exchange(m_survey, list.survey) != list.survey) {
        const Survey& survey = list.survey ? *list.survey : Survey{};
        const Vec3 corner = survey.origin - bounds.center();
        m_renderer.setCover(
            imageOf(survey), QRectF(corner.x, corner.y, survey.columns * survey.side, survey.rows * survey.side));
    }
    m_renderer.setVertices(Renderer3D::MovingOpaque, moving.opaque);
    m_renderer.setVertices(Renderer3D::MovingTranslucent, moving.translucent);

    const double far = distance(camera.eye, bounds.center()) + length(bounds.size()) + 500;
    const double stripe = std::exp2(std::round(std::log2(std::max(8.0, range / 25))));
    return m_renderer.render({(camera.viewport * scale).toSize().expandedTo({1, 1}),
        camera.matrix(bounds.center(), std::max(0.5, range / 60), far), theme().sky,
        static_cast<float>(1 / (1500 + 6 * range)), static_cast<float>(1 / stripe)});
}

void ScenePainter::paintOverlay(QPainter& painter, const DrawList& list, const Camera& camera, PickList& picks)
{
    painter.setRenderHint(QPainter::Antialiasing);
    paintStrokes(painter, list, camera);
    if (list.sight) {
        SightDisplay display = *list.sight;
        if (!list.title.isEmpty())
            display.status.insert(display.status.begin(), {"Rules", list.title});
        paintSight(painter, display, camera);
        LabelBoard unused(painter, camera.viewport);
        return paintAnnotations(painter, list, camera, unused);
    }
    LabelBoard board(painter, camera.viewport);
    const QRectF key = paintKey(painter, list);
    const QRectF title = paintTitle(painter, list, camera.viewport);
    const std::array furniture{paintCompass(painter, camera), key, title,
        paintSurveyKey(painter, list, camera.viewport, (key | title).bottom() + 8),
        list.hasRays ? paintRayLegend(painter, camera.viewport) : QRectF()};
    for (const QRectF& area : furniture)
        board.reserve(area);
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
            if (tag->selected == selected && (selected || tag->glyph != Glyph::Cross))
                picks.add(tag->unit,
                    board.add(pin, tag->name, tag->status, selected ? tag->colour : QColor(Qt::transparent)));
        }
    };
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
}

} // namespace sightline
