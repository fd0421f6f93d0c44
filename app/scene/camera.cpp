#include "app/scene/camera.h"

namespace sightline {
namespace {

constexpr double kNearestDepth = 0.2;
constexpr double kFurthestPick = 20'000;

} // namespace

std::optional<QLineF> Projection::project(const Segment& segment) const
{
    const auto front = inFront(segment);
    const auto from = front ? project(front->from) : std::nullopt;
    const auto to = front ? project(front->to) : std::nullopt;
    if (!from || !to)
        return std::nullopt;
    // Dashes are worked out along the whole line, so one that runs far off screen must be cut.
    const QLineF line(*from, *to);
    Span span;
    if (!span.clip(line.x1(), line.dx(), -10, size().width() + 10)
        || !span.clip(line.y1(), line.dy(), -10, size().height() + 10))
        return std::nullopt;
    return QLineF(line.pointAt(span.enter), line.pointAt(span.exit));
}

double Camera::focalPixels() const
{
    const SinCos half = sinCos(fieldOfView / 2);
    return viewport.height() / 2 * half.cos / half.sin;
}

std::optional<QPointF> Camera::project(const Vec3& point) const
{
    const Vec3 offset = point - eye;
    const double depth = dot(offset, basis.forward);
    if (depth < kNearestDepth / 2)
        return std::nullopt;
    const double scale = focalPixels() / depth;
    return QPointF(
        viewport.width() / 2 + dot(offset, basis.right) * scale, viewport.height() / 2 - dot(offset, basis.up) * scale);
}

Segment Camera::rayThrough(const QPointF& pixel) const
{
    const Vec3 own{pixel.x() - viewport.width() / 2, focalPixels(), viewport.height() / 2 - pixel.y()};
    return {eye, eye + normalized(basis(own)) * kFurthestPick};
}

Segment MapProjection::rayThrough(const QPointF& pixel) const
{
    const Vec3 up{0, 0, kFurthestPick};
    return {groundAt(pixel) + up, groundAt(pixel) - up};
}

std::optional<Segment> Camera::inFront(const Segment& segment) const
{
    Span span;
    if (!span.clip(
            dot(segment.from - eye, basis.forward), dot(segment.step(), basis.forward), kNearestDepth, kInfinity))
        return std::nullopt;
    return Segment{segment.at(span.enter), segment.at(span.exit)};
}

QMatrix4x4 Camera::matrix(const Vec3& origin, double near, double far) const
{
    const auto single = [](const Vec3& vector) {
        return QVector3D(static_cast<float>(vector.x), static_cast<float>(vector.y), static_cast<float>(vector.z));
    };
    QMatrix4x4 result;
    result.perspective(static_cast<float>(fieldOfView), static_cast<float>(viewport.width() / viewport.height()),
        static_cast<float>(near), static_cast<float>(far));
    result.lookAt({}, single(basis.forward), single(basis.up));
    result.translate(single(origin - eye));
    return result;
}

QPointF MapProjection::at(const Vec3& point) const
{
    return {viewport.width() / 2 + (point.x - center.x) * pixelsPerMetre,
        viewport.height() / 2 - (point.y - center.y) * pixelsPerMetre};
}

Vec3 MapProjection::groundAt(const QPointF& pixel) const
{
    return center + Vec3{pixel.x() - viewport.width() / 2, viewport.height() / 2 - pixel.y(), 0} / pixelsPerMetre;
}

void MapProjection::fit(const Bounds& bounds)
{
    center = flat(bounds.center());
    pixelsPerMetre = 0.96
        * std::min(
            viewport.width() / std::max(1.0, bounds.size().x), viewport.height() / std::max(1.0, bounds.size().y));
}

} // namespace sightline
