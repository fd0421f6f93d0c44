#include "app/scene/ribbons.h"

#include "app/scene/theme.h"

namespace sightline {

namespace {

/// A segment as the camera sees it. Places along it are shares of its length in the picture.
class SeenLine {
public:
    SeenLine(const Segment& line, const Camera& camera, const Vec3& origin)
        : m_camera(camera)
        , m_sink(origin)
        , m_pixels(*camera.project(line.from), *camera.project(line.to))
        , m_nearness{1 / dot(line.from - camera.eye, camera.basis.forward),
              1 / dot(line.to - camera.eye, camera.basis.forward)}
    {
    }

    const QLineF& pixels() const { return m_pixels; }

    void addStrip(Vertices& vertices, const Span& span, double width, const QColor& colour) const
    {
        const QLineF normal = m_pixels.normalVector().unitVector();
        const QPointF aside = QPointF(normal.dx(), normal.dy()) * width / 2;
        const std::array corners{cornerAt(span.enter, aside, colour), cornerAt(span.exit, aside, colour),
            cornerAt(span.exit, -aside, colour), cornerAt(span.enter, -aside, colour)};
        for (const std::size_t corner : {0, 1, 2, 0, 2, 3})
            vertices.push_back(corners[corner]);
    }

private:
    Vertex cornerAt(double share, const QPointF& aside, const QColor& colour) const
    {
        constexpr double kNearer = 0.996; // So that a ray which ends on a body is not lost in it.
        const QPointF pixel = m_pixels.pointAt(share) + aside;
        const Vec3 own{pixel.x() - m_camera.viewport.width() / 2, m_camera.focalPixels(),
            m_camera.viewport.height() / 2 - pixel.y()};
        const double depth = kNearer / std::lerp(m_nearness[0], m_nearness[1], share);
        return m_sink.vertex(m_camera.eye + m_camera.basis(own) * (depth / own.y), colour);
    }

    const Camera& m_camera;
    TriangleSink m_sink;
    QLineF m_pixels;
    std::array<double, 2> m_nearness; ///< One over the depth, which is what changes evenly across a picture.
};

} // namespace

Ribbons ribbonsOf(std::span<const Stroke> strokes, const Camera& camera, const Vec3& origin, double near)
{
    constexpr double kDashPeriod = 11;
    Ribbons ribbons;
    for (const Stroke& stroke : strokes) {
        const Segment& ray = stroke.line;
        Span front;
        if (!stroke.inDepth
            || !front.clip(dot(ray.from - camera.eye, camera.basis.forward), dot(ray.step(), camera.basis.forward),
                1.05 * near, kInfinity))
            continue;
        const SeenLine line({ray.at(front.enter), ray.at(front.exit)}, camera, origin);
        const QLineF& pixels = line.pixels();
        Span shown;
        if (pixels.length() < 0.5 || !shown.clip(pixels.x1(), pixels.dx(), -4, camera.viewport.width() + 4)
            || !shown.clip(pixels.y1(), pixels.dy(), -4, camera.viewport.height() + 4))
            continue;
        const auto add = [&](Vertices& vertices, const Span& span, double width) {
            if (stroke.haloed)
                line.addStrip(vertices, span, width + 2.4, QColor(0, 0, 0, 130));
            line.addStrip(vertices, span, width, stroke.colour);
        };
        add(ribbons.whole, shown, stroke.width);
        const double period = kDashPeriod / pixels.length();
        for (int dash = 0; shown.enter + dash * period < shown.exit; ++dash) {
            const double from = shown.enter + dash * period;
            add(ribbons.dashed, {from, std::min(shown.exit, from + period * 0.45)}, std::max(1.0, stroke.width * 0.7));
        }
    }
    return ribbons;
}

} // namespace sightline
