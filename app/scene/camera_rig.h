#pragma once

#include "app/scene/camera.h"
#include "core/tools/view/view_model.h"

namespace sightline {

enum class CameraMode { Orbit, Follow, TopDown, SpottersEye, Sight, Shell };
constexpr auto namesOf(CameraMode)
{
    return std::array{"orbit", "follow", "top-down", "eye", "sight", "shell"};
}

/// Moves the camera for the user.
class CameraRig {
public:
    CameraMode mode() const { return m_mode; }
    void setMode(CameraMode mode, const ViewModel* viewModel);

    void showAll(const Bounds& bounds);

    /// Looks past the target toward the observer, from a place where the ground hides neither.
    void frame(const ViewModel& viewModel, double aspect);

    /// Keeps its bearing.
    void closeIn(const Bounds& bounds);
    void lookFrom(const Vec3& eye, const Vec3& direction, double distance);
    void orbit(double right, double down);

    /// In shares of the view's height.
    void pan(double right, double up);
    void zoom(double factor);

    Camera camera(const ViewModel& viewModel, const QSizeF& viewport);
    const Vec3& focus() const { return m_focus; }
    double distance() const { return m_distance; }

    /// Whether the last camera really stood at the observer.
    bool atObserver() const { return m_atObserver; }
    bool atSight() const { return m_atSight; }
    /// How far away the last camera's subject was, or 0 if it looked from a vehicle.
    double range() const { return m_atObserver || m_atSight || m_mode == CameraMode::Shell ? 0 : m_distance; }

private:
    CameraMode m_mode = CameraMode::Orbit;
    Vec3 m_focus;
    double m_bearing = 0;
    double m_tilt = 40; ///< Degrees below the horizon.
    double m_distance = 500;
    double m_eyeZoom = 1;
    bool m_atObserver = false;
    bool m_atSight = false;
};

} // namespace sightline
