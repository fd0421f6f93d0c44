#include "app/clip/clip_camera.h"

#include "core/tools/notes/pace.h"

namespace sightline {
namespace {

/// The ray as far as it gets.
std::vector<Vec3> pointsAlong(const ViewModel& viewModel)
{
    constexpr int kPoints = 12;
    std::vector<Vec3> points;
    for (int step = 1; step <= kPoints; ++step) {
        const double share = step / (kPoints + 0.2);
        if (const SightLine* line = viewModel.line())
            points.push_back(line->ray.at(share * line->nearestBlocker().value_or(Obstacle{.share = 1}).share));
        else if (viewModel.shot && !viewModel.shotPath.empty())
            points.push_back(
                viewModel.shotPath[static_cast<std::size_t>(share * static_cast<double>(viewModel.shotPath.size()))]);
    }
    return points;
}

} // namespace

ClipCamera::ClipCamera(const ClipPlan& plan, const QSizeF& viewport)
    : m_plan(plan)
    , m_viewport(viewport)
    , m_key(plan.a->match().clock().seconds(plan.deciding.value_or((plan.from + plan.to) / 2)))
{
    const Match& match = plan.a->match();
    const double from = match.clock().seconds(plan.from);
    const double to = match.clock().seconds(plan.to);
    std::ranges::copy_if(plan.notes, std::back_inserter(m_cameraNotes),
        [&](const Note& note) { return note.kind == NoteKind::Camera && note.overlaps(from, to); });

    const ViewModel key(plan.a, match.clock().ticks(m_key), plan.selection, {}, ViewModel::Depth::Picture);
    m_line = pointsAlong(key);
    for (const UnitIndex unit : {plan.selection.target, key.observer()}) {
        if (unit != kNoUnit && std::ranges::count(match.tracks[unit].samples, false, &PoseSample::absent) > 0)
            m_units.push_back(unit);
    }
    for (int step = 0; step <= 16; ++step) {
        const double seconds = std::lerp(from, to, step / 16.0);
        for (const Vec3& place : subjectsAt(seconds))
            m_action.add(place);
        for (UnitIndex unit = 0; unit < match.units.size() && m_units.empty(); ++unit) {
            if (const auto pose = match.tracks[unit].poseAt(match.clock().ticks(seconds)))
                m_action.add(pose->position);
        }
    }
    if (m_action.empty())
        m_action = match.map.empty() ? Bounds{{}, {}} : match.map.bounds();
    m_range = std::max(60.0, 1.3 * length(m_action.size()));
    if (const auto view = viewpointAt(m_cameraNotes, m_key))
        m_range = distance(view->eye, view->focus);
    for (const TakeView view : {TakeView::Usual, TakeView::Wide, TakeView::Target, TakeView::Observer}) {
        if (m_cameraNotes.empty() && !m_units.empty() && (view == TakeView::Usual || plan.takes))
            chooseStance(view);
    }
}

/// Averaged over a second, so that the camera glides over bumps and over a unit's first appearance.
Vec3 ClipCamera::placeOf(UnitIndex unit, double seconds) const
{
    const Track& track = m_plan.a->match().tracks[unit];
    const auto known = [&](Tick tick) {
        if (const auto pose = track.poseAt(tick))
            return pose->position;
        const auto next
            = std::find_if_not(track.samples.begin() + static_cast<std::ptrdiff_t>(track.countThrough(tick)),
                track.samples.end(), std::mem_fn(&PoseSample::absent));
        const auto last
            = std::find_if_not(std::reverse_iterator(next), track.samples.rend(), std::mem_fn(&PoseSample::absent));
        const bool early = tick <= m_plan.a->match().clock().ticks(m_key);
        return (last == track.samples.rend() || (early && next != track.samples.end()) ? *next : *last).pose().position;
    };
    constexpr int kReach = 5;
    Vec3 sum;
    for (int step = -kReach; step <= kReach; ++step) {
        const double tick = std::max(0.0, (seconds + 0.1 * step) * m_plan.a->match().clock().tickRate);
        sum = sum + mix(known(static_cast<Tick>(tick)), known(static_cast<Tick>(tick) + 1), tick - std::floor(tick));
    }
    return sum / (2 * kReach + 1) + Vec3{0, 0, 0.8 * m_plan.a->context().declaredStats(unit).body.dims.height};
}

std::vector<Vec3> ClipCamera::subjectsAt(double seconds, TakeView view) const
{
    if (view == TakeView::Target || view == TakeView::Observer)
        return {placeOf(view == TakeView::Target ? m_units.front() : m_units.back(), seconds)};
    std::vector<Vec3> places;
    for (const UnitIndex unit : m_units)
        places.push_back(placeOf(unit, seconds));
    return places;
}

Camera ClipCamera::cameraFrom(const Stance& stance, double seconds) const
{
    const std::vector<Vec3> subjects = subjectsAt(seconds, stance.view);
    Camera camera;
    camera.viewport = m_viewport;
    camera.fieldOfView = stance.fieldOfView;
    camera.eye = mix(subjects.front(), subjects.back(), stance.view == TakeView::Wide ? 0.5 : 0) + stance.offset;
    const Vec3 look = normalized(subjects.front() - camera.eye) + normalized(subjects.back() - camera.eye);
    camera.basis = basisOf({bearingOf(look), elevationOf(look), 0});
    return camera;
}

/// 1 behind ground or a solid. Foliage and bounding boxes are drawn translucent, so each hides a part.
double ClipCamera::hiddenShare(const Vec3& eye, const Vec3& place, Tick tick) const
{
    const World& world = *m_plan.a->context().world;
    const Trace trace = world.trace({{eye, place}, tick});
    if (trace.blocker || eye.z < world.groundAt(eye.x, eye.y, tick).value_or(-kInfinity) + 1)
        return 1;
    const bool boxed = trace.doubt && trace.doubt->kind == ObstacleKind::Solid;
    return std::min(0.9, 0.2 * static_cast<double>(trace.foliage.size()) + (boxed ? 0.2 : 0));
}

/// Widens the stance's view until it holds its subjects throughout, and says how much is wrong with it.
double ClipCamera::faultOf(Stance& stance) const
{
    constexpr double kFilled = 0.68; // Of the view; labels and captions need the rest.
    constexpr double kWidest = 62;
    const Clock& clock = m_plan.a->match().clock();
    double fault = 0;
    for (int step = -1; step <= 6; ++step) {
        const bool key = step < 0;
        const double seconds = key ? m_key : clock.seconds(m_plan.from + (m_plan.to - m_plan.from) * step / 6);
        const Camera camera = cameraFrom(stance, seconds);
        for (const Vec3& place : subjectsAt(seconds, stance.view)) {
            const Vec3 offset = place - camera.eye;
            const double across = std::max(std::abs(dot(offset, camera.basis.up)),
                std::abs(dot(offset, camera.basis.right)) * m_viewport.height() / m_viewport.width());
            stance.fieldOfView
                = std::max(stance.fieldOfView, 2 * angleOf(across / kFilled, dot(offset, camera.basis.forward)));
            fault += (key ? 30 : 2) * hiddenShare(camera.eye, place, clock.ticks(seconds));
        }
        for (const Vec3& point : key&& stance.view <= TakeView::Wide ? m_line : std::vector<Vec3>{})
            fault += 1.5 * hiddenShare(camera.eye, point, clock.ticks(seconds));
    }
    fault += std::max(0.0, stance.fieldOfView - kWidest) + stance.fieldOfView / 30;
    stance.fieldOfView = std::min(stance.fieldOfView, 100.0);
    return fault;
}

void ClipCamera::chooseStance(TakeView view)
{
    const MatchContext& context = m_plan.a->context();
    const std::vector<Vec3> subjects = subjectsAt(m_key);
    const Vec3 toward = subjects.back() - subjects.front();
    const Dims& dims = context.declaredStats(view == TakeView::Observer ? m_units.back() : m_units.front()).body.dims;
    const double size = std::clamp(dims.length / 7, 0.6, 4.0);
    const double lowTilt = isCloseRange(*m_plan.a) ? 40 : 18; // Cones and pools of light lie on the ground.

    // How far off, how high, and how far round from behind the target it would best stand. Straight along the ray,
    // that would shrink to a dot.
    struct Wish {
        double away;
        double tilt;
        double aside;
    };
    const Wish wish = view == TakeView::Wide ? Wish{35 * size + 0.62 * length(toward), lowTilt + 12, 68}
        : view == TakeView::Usual
        ? Wish{26 * size + 0.03 * length(toward), lowTilt, 40}
        : Wish{6 + 2.2 * std::max(dims.length, dims.height), 20, view == TakeView::Target ? 125.0 : 140.0};
    double least = kInfinity;
    for (const double further : {1.0, 1.6, 2.6, 4.5, 9.0}) {
        for (const double tilt : {wish.tilt, wish.tilt + 14, wish.tilt + 30, 80.0}) {
            for (const double turn : {-5.0, 15.0, -22.0, 45.0}) {
                for (const double side : {1.0, -1.0}) {
                    Stance stance{
                        directionOf(bearingOf(toward) + 180 + side * (wish.aside + turn), tilt) * wish.away * further,
                        view == TakeView::Usual ? 40.0 : 30.0, view};
                    const double fault
                        = faultOf(stance) + 1.2 * further + (tilt - wish.tilt) / 25 + std::abs(turn) / 25;
                    if (fault < least) {
                        least = fault;
                        m_stances[view] = stance;
                    }
                }
            }
        }
        if (least < 1.2 * further + 3)
            break;
    }
    if (view == TakeView::Usual)
        m_range = length(m_stances[view]->offset);
}

Camera ClipCamera::camera(double seconds, TakeView view) const
{
    if (const auto& stance = m_stances[view] ? m_stances[view] : m_stances[TakeView::Usual])
        return cameraFrom(*stance, seconds);
    const auto [eye, focus]
        = viewpointAt(m_cameraNotes, seconds)
              .value_or(Viewpoint{m_action.center() - directionOf(20, -42) * m_range, m_action.center()});
    Camera camera;
    camera.viewport = m_viewport;
    camera.eye = eye;
    camera.basis = basisOf({bearingOf(focus - eye), elevationOf(focus - eye), 0});
    return camera;
}

MapProjection ClipCamera::map(double seconds) const
{
    MapProjection projection;
    projection.viewport = m_viewport;
    if (const auto view = viewpointAt(m_cameraNotes, seconds))
        projection.fit(Bounds{view->focus, view->focus}.padded(distance(view->eye, view->focus) / 2));
    else
        projection.fit(m_action.padded((isCloseRange(*m_plan.a) ? 8 : 30) + 0.15 * length(m_action.size())));
    return projection;
}

} // namespace sightline
