#include "app/scene/camera_rig.h"

namespace sightline {
namespace {

constexpr double kFieldOfView = 45;

std::optional<Vec3> placeOf(const TickState& snapshot, const MatchContext& context, UnitIndex unit)
{
    if (unit == kNoUnit || snapshot.unitStates[unit].presence == Presence::NotYet)
        return std::nullopt;
    return snapshot.unitStates[unit].pose.position + Vec3{0, 0, snapshot.stats(context, unit).body.dims.height};
}

/// Behind the shell, until it is near enough to where it ends to watch it land.
void chase(Camera& camera, const ViewModel& viewModel)
{
    constexpr double kWatchFrom = 24;
    const Shot& shot = *viewModel.flown;
    const std::vector<Vec3>& path = viewModel.shotPath;
    const Clock& clock = viewModel.context().clock();
    const double whole = std::max(
        kTolerance, shot.landing ? shot.landing->seconds : clock.seconds(viewModel.execution->match().end - shot.tick));
    const double until
        = viewModel.shot && viewModel.shot->miss ? std::min(whole, viewModel.shot->miss->seconds) : whole;
    const double seconds = std::max(0.0,
        std::min(
            clock.seconds(viewModel.snapshot.tick - shot.tick), until - kWatchFrom / length(shot.flight.velocity)));
    const double along = seconds / whole * static_cast<double>(path.size() - 1);
    const std::size_t piece = std::min(static_cast<std::size_t>(along), path.size() - 2);
    const Vec3 shell = mix(path[piece], path[piece + 1], along - static_cast<double>(piece));
    const Basis flying = basisOf({bearingOf(shot.flight.velocity), elevationOf(path[piece + 1] - path[piece]), 0});
    camera.eye = shell + flying(Vec3{3, -14, 4});
    const Vec3 look = shell + flying.forward * kWatchFrom - camera.eye;
    camera.basis = basisOf({bearingOf(look), elevationOf(look), 0});
}

} // namespace

void CameraRig::setMode(CameraMode mode, const ViewModel* viewModel)
{
    m_mode = mode;
    m_eyeZoom = 1;
    if (mode == CameraMode::Follow)
        m_distance = std::min(m_distance, 70.0);
    if (mode == CameraMode::TopDown && viewModel != nullptr)
        frame(*viewModel, 1);
}

void CameraRig::showAll(const Bounds& bounds)
{
    m_focus = bounds.center();
    m_bearing = 20;
    m_tilt = 42;
    m_distance = std::max(60.0, length(flat(bounds.size())) * 1.12);
}

void CameraRig::closeIn(const Bounds& bounds)
{
    m_mode = m_mode == CameraMode::TopDown ? m_mode : CameraMode::Orbit;
    m_focus = bounds.center();
    m_tilt = std::max(m_tilt, 24.0);
    m_distance = 8 + 2.2 * length(bounds.size());
}

void CameraRig::lookFrom(const Vec3& eye, const Vec3& direction, double distance)
{
    m_bearing = bearingOf(direction);
    m_tilt = -elevationOf(direction);
    m_distance = distance;
    m_focus = eye + normalized(direction) * distance;
}

void CameraRig::frame(const ViewModel& viewModel, double aspect)
{
    const TickState& snapshot = viewModel.explanation ? viewModel.explanation->snapshot : viewModel.snapshot;
    const auto target = placeOf(snapshot, viewModel.context(), viewModel.selection.target);
    const auto observer = placeOf(snapshot, viewModel.context(), viewModel.observer());
    if (!target || !observer) {
        m_focus = target.value_or(observer.value_or(m_focus));
        m_distance = target || observer ? 90 : m_distance;
        return;
    }
    const double apart = sightline::distance(*target, *observer);
    if (m_mode == CameraMode::TopDown) {
        m_focus = mix(*target, *observer, 0.5);
        m_distance = 60 + apart * 1.5;
        return;
    }

    const Basis toward = basisOf({bearingOf(*observer - *target), 0, 0});
    const double size = std::clamp(viewModel.statsOf(viewModel.selection.target).body.dims.length / 7, 0.55, 4.0);
    const double height
        = isCloseRange(*viewModel.execution) ? 0.9 : 0.36; // Cones and pools of light lie on the ground.
    const double back = 24 * size + std::min(apart * 0.05, 40 * size);
    const double side = back * std::min(0.6, 0.42 * aspect);
    Vec3 eye;
    const auto sees = [&](const Vec3& place) {
        // A plant at the camera fills the picture; one at the unit is part of the story.
        const Trace trace = viewModel.context().world->trace({{eye, place + Vec3{0, 0, 1}}, snapshot.tick});
        return !trace.blocker
            && (trace.foliage.empty()
                || trace.foliage.front().span.enter * sightline::distance(eye, place) > 0.8 * back);
    };
    for (int attempt = 0; attempt < 12; ++attempt) {
        const int rise = attempt / 2;
        eye = *target
            + toward(Vec3{attempt % 2 == 0 ? side : -side, -back * (1 + 0.35 * rise), back * (height + 0.3 * rise)});
        if (sees(*target) && sees(*observer))
            break;
    }
    lookFrom(eye, normalized(*target - eye) + normalized(*observer - eye), sightline::distance(eye, *target));
}

void CameraRig::orbit(double right, double down)
{
    if (m_mode == CameraMode::TopDown)
        m_tilt = 89;
    if (m_mode != CameraMode::Follow)
        m_mode = CameraMode::Orbit;
    m_bearing = compassAngle(m_bearing + right);
    m_tilt = std::clamp(m_tilt + down, -20.0, 89.0);
}

void CameraRig::pan(double right, double up)
{
    if (m_mode != CameraMode::TopDown)
        m_mode = CameraMode::Orbit;
    m_focus = m_focus + basisOf({m_mode == CameraMode::TopDown ? 0 : m_bearing, 0, 0})(Vec3{right, up, 0}) * m_distance;
}

void CameraRig::zoom(double factor)
{
    if (m_atObserver || m_atSight)
        m_eyeZoom = std::clamp(m_eyeZoom * factor, 0.2, 40.0);
    else
        m_distance = std::clamp(m_distance * factor, 4.0, 5e5);
}

Camera CameraRig::camera(const ViewModel& viewModel, const QSizeF& viewport)
{
    Camera camera;
    camera.viewport = viewport;
    camera.fieldOfView = kFieldOfView;
    m_atObserver = m_mode == CameraMode::SpottersEye && viewModel.line() != nullptr;
    m_atSight = m_mode == CameraMode::Sight && viewModel.gun;
    camera.aboard = m_atObserver || m_atSight;
    if (m_atSight) {
        camera.eye = viewModel.gun->sighted.eye;
        camera.basis = basisOf({viewModel.gun->reticle.bearing, viewModel.gun->reticle.elevation, 0});
        camera.fieldOfView
            = std::min(70.0, kFieldOfView * m_eyeZoom / viewModel.gun->magnification(*viewModel.context().rules));
        return camera;
    }
    if (m_mode == CameraMode::Shell && viewModel.flown != nullptr) {
        chase(camera, viewModel);
        return camera;
    }
    if (m_atObserver) {
        constexpr double kMetresInView = 24;
        const Segment& ray = viewModel.line()->ray;
        const Vec3 aim
            = *placeOf(viewModel.explanation->snapshot, viewModel.context(), viewModel.selection.target) - ray.from;
        camera.eye = ray.from;
        camera.basis = basisOf({bearingOf(aim), elevationOf(aim), 0});
        camera.fieldOfView = std::clamp(2 * angleOf(m_eyeZoom * kMetresInView / 2, length(aim)), 0.3, 70.0);
        return camera;
    }
    if (m_mode == CameraMode::Follow)
        m_focus = placeOf(viewModel.snapshot, viewModel.context(), viewModel.selection.target).value_or(m_focus);
    camera.basis = m_mode == CameraMode::TopDown ? basisOf({0, -90, 0}) : basisOf({m_bearing, -m_tilt, 0});
    camera.eye = m_focus - camera.basis.forward * m_distance;
    const double lowest
        = viewModel.context().world->groundAt(camera.eye.x, camera.eye.y, viewModel.snapshot.tick).value_or(-kInfinity)
        + 1.5;
    if (camera.eye.z < lowest && m_mode != CameraMode::TopDown) {
        camera.eye.z = lowest;
        camera.basis = basisOf({m_bearing, elevationOf(m_focus - camera.eye), 0});
    }
    return camera;
}

} // namespace sightline
