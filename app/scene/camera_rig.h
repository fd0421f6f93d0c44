#pragma once

#include "app/scene/camera.h"
#include "app/scene/insight.h"

namespace sightline {

enum class CameraMode { Orbit, Follow, TopDown, SpottersEye };

/// Moves the camera for the user.
class CameraRig {
public:
    CameraMode mode() const { return m_mode; }
    void setMode(CameraMode mode, const Insight* insight);

    void showAll(const Bounds& bounds);

    /// Looks past the target toward the observer, from a place where the ground hides neither.
    void frame(const Insight& insight, double aspect);

    void orbit(double right, double down);

    /// In shares of the view's height.
    void pan(double right, double up);
    void zoom(double factor);

    Camera camera(const Insight& insight, const QSizeF& viewport);
    const Vec3& focus() const { return m_focus; }
    double distance() const { return m_distance; }

    /// Whether the last camera really stood at the observer.
    bool atObserver() const { return m_atObserver; }

private:
    void lookFrom(const Vec3& eye, const Vec3& direction, double distance);

    CameraMode m_mode = CameraMode::Orbit;
    Vec3 m_focus;
    double m_bearing = 0;
    double m_tilt = 40; ///< Degrees below the horizon.
    double m_distance = 500;
    double m_eyeZoom = 1;
    bool m_atObserver = false;
};

} // namespace sightline
