#include "core/systems/senses/sense_markers.h"

#include "core/systems/senses/sensing.h"
#include "core/world/words/phrases.h"

namespace sightline {

namespace {

constexpr int kOutlineSpokes = 90;
constexpr double kFurthestOutline = 1e5;

/// A formula can give any shape, so the target is tried along spokes round the observer.
class SenseOutline {
public:
    SenseOutline(std::size_t index, const Pairing& pair)
        : m_sense(pair.context.program().senses[index])
        , m_pair(pair)
        , m_memory(memoryOf(index, pair))
        , m_there(pair.target.state)
    {
        for (int spoke = 0; spoke < kOutlineSpokes; ++spoke)
            m_reaches[spoke] = reachAlong(wayOf(spoke));
    }

    void mark(const Ink& ink, bool selected, bool filled, Markers& markers) const
    {
        constexpr double kFurthestFilled = 80; // Further out, a flat patch would cut through the ground.
        const auto [least, most] = std::ranges::minmax(m_reaches);
        if (most == 0 || most >= kFurthestOutline)
            return;
        const std::string caption = fmt::format("{} {}", m_sense.name, metres(most));
        if (least > most * 0.97) {
            if (selected)
                markers.rings.push_back({m_pair.observer.position(), most, ink, caption});
            return;
        }
        const auto at
            = [&](int spoke, double reach) { return onGround(m_pair.observer.position() + wayOf(spoke) * reach); };
        for (int spoke = 0; spoke < kOutlineSpokes; ++spoke) {
            const double reach = m_reaches[spoke];
            const double next = m_reaches[(spoke + 1) % kOutlineSpokes];
            if (reach + next == 0)
                continue;
            markers.lines.push_back({{at(spoke, reach), at(spoke + 1, next)}, ink});
            if (const double both = std::min(reach, next); filled && most < kFurthestFilled && both > 0)
                markers.areas.push_back(
                    {{at(0, 0), at(0, 0), at(spoke + 1, both), at(spoke, both)}, {ink.tone, selected ? 0.2 : 0.1}});
        }
        // At the first spoke that is as good as the furthest, which is an edge and not where the target likely is.
        const auto edge
            = std::ranges::find_if(m_reaches, [limit = most * 0.97](double reach) { return reach > limit; });
        if (selected)
            markers.points.push_back({at(static_cast<int>(edge - m_reaches.begin()), *edge), Glyph::Dot,
                {ink.tone, 1, Dash::Solid, 2}, caption});
    }

private:
    Vec3 wayOf(int spoke) const
    {
        return directionOf(bearingOf(m_pair.observer.state.pose.gaze()) + 180 + 360.0 * spoke / kOutlineSpokes);
    }

    Vec3 onGround(Vec3 place) const
    {
        constexpr double kLift = 0.16;
        const auto& around = m_pair.surroundings;
        const Vec3& feet = m_pair.observer.position();
        const double rise = around.world.groundAt(place.x, place.y, around.tick).value_or(std::nan(""))
            - around.world.groundAt(feet.x, feet.y, around.tick).value_or(std::nan(""));
        place.z += (std::isnan(rise) ? 0 : rise) + kLift;
        return place;
    }

    bool noticesAt(const Vec3& offset)
    {
        m_there.pose.position = m_pair.observer.position() + offset;
        const Pairing moved{m_pair.context, m_pair.now, m_pair.observerIndex, m_pair.targetIndex, m_pair.observer,
            {m_pair.target.stats, m_there}, m_pair.surroundings};
        Evaluation values(moved, m_sense.terms);
        values.remember(m_memory);
        const auto rays = static_cast<double>(
            moved.observer.stats.body.spotters.size() * moved.target.stats.body.checkPoints.size());
        values.setRays({rays, rays});
        return values(m_sense.when.root) == 1
            && ((m_sense.detects && values(m_sense.detects->root) == 1)
                || (m_sense.gain && values(m_sense.gain->root) > 0));
    }

    double reachAlong(const Vec3& way)
    {
        double inside = kFurthestOutline;
        while (inside > 1 && !noticesAt(way * inside))
            inside /= 2;
        if (inside <= 1 || inside == kFurthestOutline)
            return inside <= 1 ? 0 : inside;
        for (double step = inside / 2; step > inside / 400; step /= 2)
            inside += noticesAt(way * (inside + step)) ? step : 0;
        return inside;
    }

    const CompiledSense& m_sense;
    const Pairing& m_pair;
    SenseMemory m_memory;
    UnitState m_there;
    std::array<double, kOutlineSpokes> m_reaches{};
};

} // namespace

void markSenses(const SceneQuery& scene, Markers& markers)
{
    constexpr std::array kDashes{Dash::Solid, Dash::Dashed, Dash::Dotted, Dash::DashDot};
    const std::vector<CompiledSense>& senses = scene.context.program().senses;
    if (std::ranges::count(scene.shown, scene.target) == 0)
        return;
    for (const UnitIndex unit : scene.shown) {
        const Pairing pair = Pairing::of(scene.context, scene.now, unit, scene.target);
        const bool selected = unit == scene.observer;
        if (!pair.observer.state.canCheck() || scene.now.teams->allied(unit, scene.target)
            || (!selected && pair.observer.stats.mind != Mind::Guard))
            continue;
        if (const Pose& pose = pair.observer.state.pose; selected && pose.look) {
            const Vec3 head = pose.position + Vec3{0, 0, pair.observer.stats.body.dims.height};
            const Vec3 end = head + pose.gaze() * (pair.distance() / 3);
            markers.lines.push_back({{head, end}, {Tone::Text, 1, Dash::Dashed, 1.5}});
            markers.points.push_back({end, Glyph::Triangle, {Tone::Text, 1, Dash::Solid, 3}, "where it looks"});
        }
        for (std::size_t index = 0; index < senses.size(); ++index) {
            const Ink ink{selected && senses[index].gives == Gives::Spotted ? Tone::Spotted : Tone::Text,
                selected ? 1 : 0.5, kDashes[index % kDashes.size()], 1.2};
            if (serves(senses[index], pair.observer.stats))
                SenseOutline(index, pair).mark(ink, selected, !scene.hasSurvey, markers);
        }
    }
}

} // namespace sightline
