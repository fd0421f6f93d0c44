#pragma once

#include "core/foundation/math/angles.h"

#include <QLineF>
#include <QMatrix4x4>
#include <QSizeF>

#include <optional>

namespace sightline {

/// From the world to a widget's pixels.
class Projection {
public:
    virtual ~Projection() = default;

    virtual QSizeF size() const = 0;

    /// Nothing for a point behind the viewer.
    virtual std::optional<QPointF> project(const Vec3& point) const = 0;

    /// The part of a segment that lies in view.
    std::optional<QLineF> project(const Segment& segment) const;
    /// From the viewer through a pixel, far into the scene.
    virtual Segment rayThrough(const QPointF& pixel) const = 0;

protected:
    virtual std::optional<Segment> inFront(const Segment& segment) const { return segment; }
};

class Camera : public Projection {
public:
    Vec3 eye;
    Basis basis;
    double fieldOfView = 45; ///< Degrees from top to bottom.
    bool aboard = false; ///< It looks out of a vehicle.
    QSizeF viewport{1, 1};

    using Projection::project;
    QSizeF size() const override { return viewport; }
    std::optional<QPointF> project(const Vec3& point) const override;

    Segment rayThrough(const QPointF& pixel) const override;
    /// For points given from `origin`.
    QMatrix4x4 matrix(const Vec3& origin, double near, double far) const;
    double focalPixels() const;

protected:
    std::optional<Segment> inFront(const Segment& segment) const override;
};

/// Straight down, north up.
class MapProjection : public Projection {
public:
    Vec3 center;
    double pixelsPerMetre = 1;
    QSizeF viewport{1, 1};

    using Projection::project;
    QSizeF size() const override { return viewport; }
    std::optional<QPointF> project(const Vec3& point) const override { return at(point); }

    Segment rayThrough(const QPointF& pixel) const override;
    QPointF at(const Vec3& point) const;
    Vec3 groundAt(const QPointF& pixel) const;
    void fit(const Bounds& bounds);
};

} // namespace sightline
