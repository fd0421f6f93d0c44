#include "core/systems/stealth/stealth_markers.h"

#include "core/world/words/phrases.h"

namespace sightline {
namespace {

class StealthMarker {
public:
    StealthMarker(const SceneQuery& scene, Markers& markers)
        : m_scene(scene)
        , m_around(scene.now.surroundings(scene.context))
        , m_markers(markers)
    {
    }

    void markPerches()
    {
        for (const Zone& zone : m_around.map.zones) {
            if (!zone.perch || !m_around.world.exists(zone, m_around.tick))
                continue;
            m_markers.blocks.push_back({zone.box, {Tone::Claim, 0.22}});
            m_markers.points.push_back({zone.box.center, Glyph::Square, {.tone = Tone::Claim, .width = 2},
                fmt::format("{} ×{}", zone.id, *zone.perch)});
        }
    }

    void markSuspicion(UnitIndex unit, const MeterScale& scale)
    {
        Actor guard = m_scene.now.actor(m_scene.context, unit);
        const auto [target, meter] = shownMeter(unit);
        if (target != kNoUnit)
            guard.viewFactor = modificationsOf(Pairing::of(m_scene.context, m_scene.now, unit, target)).sure.viewFactor;
        const Tone tone = gaugeOf(meter, scale).tone;
        const std::string cue = latestCue(unit);
        const std::string words = meter.value > 0
            ? fmt::format("{} {}{}", nameOf(meter.state), std::floor(meter.value + kTolerance), cue)
            : cue.substr(cue.empty() ? 0 : 2);
        m_markers.statuses.push_back({unit, meter.isKnown() ? words : "unknown", gaugeOf(meter, scale)});
        if (guard.stats.mind == Mind::Guard && guard.state.canCheck() && !m_scene.context.program().givesGain)
            markCone(guard, meter.state == Alert::Idle ? Tone::Text : tone,
                unit == m_scene.observer || unit == m_scene.target);
        if (meter.toldBy != kNoUnit) {
            const Segment call{m_scene.now.position(meter.toldBy) + Vec3{0, 0, 2}, guard.position() + Vec3{0, 0, 2}};
            m_markers.lines.push_back({call, {Tone::Changed, 1, Dash::Dashed, 1.6}});
            m_markers.points.push_back({call.at(0.6), Glyph::Triangle, {.tone = Tone::Changed, .width = 3.5},
                "told by " + m_scene.context.label(meter.toldBy)});
        }
        if (meter.state != Alert::Idle && meter.lastKnown
            && distance(*meter.lastKnown, m_scene.now.position(target)) >= 1)
            markLastKnown(guard, target, *meter.lastKnown, tone);
    }

private:
    Vec3 overGround(const Vec3& place, double lift) const
    {
        const double ground = m_around.world.groundAt(place.x, place.y, m_around.tick).value_or(std::nan(""));
        return {place.x, place.y, (std::isnan(ground) ? place.z : ground) + lift};
    }

    void markCone(const Actor& guard, Tone tone, bool selected)
    {
        constexpr int kWedges = 60;
        const double range = guard.viewRangeFrom(guard.stats.viewRange.value_or(0));
        const Vec3 eye = PlacedBody(guard.stats.body, guard.state.pose).at(guard.stats.body.spotters.front());
        const Vec3 feet = overGround(guard.position(), 0.16);
        const Ink outline{tone, 0.9, Dash::Solid, 1.2};
        Vec3 last = feet;
        for (int wedge = 0; wedge <= kWedges; ++wedge) {
            const double bearing = guard.state.pose.hull.yaw
                + m_around.rules.stealth.cone * (static_cast<double>(wedge) / kWedges - 0.5);
            const Segment ray{
                eye, overGround(guard.position() + directionOf(bearing) * range, eye.z - guard.position().z)};
            const auto blocker = m_around.world.trace({ray, m_around.tick}).blocker;
            const Vec3 end = overGround(ray.at(blocker ? blocker->share : 1), 0.16);
            if (wedge > 0 && !m_scene.hasSurvey)
                m_markers.areas.push_back({{feet, feet, end, last}, {tone, selected ? 0.26 : 0.13}});
            if (selected)
                m_markers.lines.push_back({{last, end}, outline});
            last = end;
        }
        if (selected)
            m_markers.lines.push_back({{last, feet}, outline});
    }

    void markLastKnown(const Actor& guard, UnitIndex target, const Vec3& place, Tone tone)
    {
        const std::string caption = guard.stats.mind == Mind::Guard ? "last known position" : "firing position";
        const bool named = std::ranges::any_of(m_markers.points, [&](const Markers::Point& point) {
            return point.caption == caption && distance(point.position, place) < 5;
        });
        m_markers.ghosts.push_back({target, place});
        m_markers.points.push_back({place, Glyph::Question, {.tone = tone, .width = 6}, named ? "" : caption});
        m_markers.lines.push_back({{guard.position(), place}, {tone, 0.7, Dash::Dotted}});
    }

    /// Of the selected target, or else of whomever it suspects most.
    std::pair<UnitIndex, Meter> shownMeter(UnitIndex guard) const
    {
        if (m_scene.target != kNoUnit && !m_scene.now.teams->allied(guard, m_scene.target))
            return {m_scene.target, m_scene.timeline.meterAt(guard, m_scene.target, m_around.tick)};
        std::pair<UnitIndex, Meter> shown{kNoUnit, {}};
        for (UnitIndex target = 0; target < m_scene.context.unitCount(); ++target) {
            if (const Meter meter = m_scene.timeline.meterAt(guard, target, m_around.tick);
                meter.value > shown.second.value)
                shown = {target, meter};
        }
        return shown;
    }

    std::string latestCue(UnitIndex guard) const
    {
        constexpr double kHeardFor = 1.5;
        std::string cue;
        for (const Event& event : between(
                 m_scene.timeline.events(), m_around.tick - m_scene.context.clock().ticks(kHeardFor), m_around.tick)) {
            if (event.kind == EventKind::Alert && event.other == guard && event.isKnown())
                cue = cueOf(parseName<Alert>(event.detail, "a state"));
        }
        return cue;
    }

    const SceneQuery& m_scene;
    Surroundings m_around;
    Markers& m_markers;
};

} // namespace

Gauge gaugeOf(const Meter& meter, const MeterScale& scale)
{
    return {meter.value / scale.full(), {scale.thresholds[0] / scale.full(), scale.thresholds[1] / scale.full()},
        meter.isKnown() ? alertTone(levelOf(meter.state)) : Tone::Uncertain};
}

void markStealth(const SceneQuery& scene, Markers& markers)
{
    // Among guards, the meters tell the story.
    markers.cover.clear();
    markers.labelsTellTeamSight = false;

    StealthMarker marker(scene, markers);
    marker.markPerches();
    for (const UnitIndex unit : scene.shown) {
        if (const auto scale = meterScaleOf(scene.now.stats(scene.context, unit), *scene.context.rules))
            marker.markSuspicion(unit, *scale);
    }
}

} // namespace sightline
