#include "core/tools/shots/miss.h"

namespace sightline {
namespace {

class MissSplitter {
public:
    MissSplitter(const Shot& shot, const MatchContext& context)
        : m_shot(shot)
        , m_context(context)
        , m_body(context.statsOf(shot.targetConduct).body)
        , m_ballistics(shot.ballistics(*context.rules))
        , m_middle(middleOf(m_body, shot.targetPose))
    {
        const Vec3 way = m_middle - shot.flight.position;
        m_miss.view = basisOf({bearingOf(way), elevationOf(way), 0});
        m_miss.distance = length(way);
    }

    Miss split()
    {
        if (m_shot.gun)
            followComputer(*m_shot.gun);
        attribute(m_shot.gun ? MissPart::Dispersion : MissPart::AimShift, normalized(m_shot.flight.velocity));
        followTarget();
        return m_miss;
    }

private:
    Offset offsetOf(const Vec3& apart) const { return {dot(apart, m_miss.view.right), dot(apart, m_miss.view.up)}; }

    /// The shot is now fired that way, at a target that keeps its course.
    void attribute(MissPart part, const Vec3& direction)
    {
        const auto [flight, seconds] = m_ballistics.through({m_shot.flight.position, direction * m_ballistics.speed()},
            m_middle, m_miss.view.forward, m_shot.targetVelocity);
        const Offset now = offsetOf(flight.position - (m_middle + m_shot.targetVelocity * seconds));
        m_miss.parts[part] = now - std::exchange(m_miss.whole, now);
        m_miss.seconds = seconds;
    }

    void followComputer(const Gun& gun)
    {
        const Sighted& real = gun.sighted;
        const double trueRange = distance(real.eye, m_middle);
        Sighted sighted{real.pivot, real.eye, real.direction, trueRange, m_shot.targetVelocity, true, trueRange};
        attribute(MissPart::AimShift, solve(sighted, m_ballistics).direction);
        sighted.velocity = real.velocity;
        attribute(MissPart::Lead, solve(sighted, m_ballistics).direction);
        sighted.range = real.range;
        sighted.computed = real.computed;
        attribute(MissPart::Range, solve(sighted, m_ballistics).direction);
        const Rules& rules = *m_context.rules;
        const Vec3& laid = gun.solution.direction;
        attribute(
            MissPart::Parallax, rules.rounds[gun.round].believedSpeed > 0 ? solve(real, m_ballistics).direction : laid);
        attribute(MissPart::MuzzleVelocity, laid);
        attribute(MissPart::GunLag,
            rules.fcs.elevationRate > 0 ? Reticle{bearingOf(m_shot.bore), elevationOf(laid)}.direction() : m_shot.bore);
        attribute(MissPart::ElevationLag, m_shot.bore);
        if (!real.computed)
            creditTheGunner();
    }

    /// In manual mode the reticle is off the target on purpose: its height is the range that the gunner chose, and
    /// what it is ahead is their lead.
    void creditTheGunner()
    {
        Offset& aim = m_miss.parts[MissPart::AimShift];
        m_miss.parts[MissPart::Range].up += std::exchange(aim.up, 0);
        if (double& lead = m_miss.parts[MissPart::Lead].right;
            std::abs(lead) > m_body.dims.width / 2 && lead * aim.right < 0)
            lead += std::exchange(aim.right, 0);
    }

    std::optional<Pose> poseAfter(double seconds) const
    {
        const Track& track = m_context.match->tracks[m_shot.target];
        const double ticks = seconds * m_context.clock().tickRate;
        const Tick tick = m_shot.tick + static_cast<Tick>(ticks);
        const auto earlier = track.poseAt(tick);
        auto later = track.poseAt(tick + 1);
        if (!earlier || !later)
            return std::nullopt;
        later->position = mix(earlier->position, later->position, ticks - std::floor(ticks));
        later->turret = later->turret ? later->turret : m_shot.targetPose.turret;
        later->gun = later->gun ? later->gun : m_shot.targetPose.gun;
        return later;
    }

    void followTarget()
    {
        Ballistics::Passage passage;
        Vec3 middle;
        for (int pass = 0; pass < 3; ++pass) {
            const auto pose = poseAfter(std::max(0.0, m_miss.seconds));
            m_miss.targetKnown = pose.has_value();
            m_miss.targetPose = pose.value_or(m_shot.targetPose);
            if (!pose)
                m_miss.targetPose.position = m_shot.targetPose.position + m_shot.targetVelocity * m_miss.seconds;
            middle = m_middle + (m_miss.targetPose.position - m_shot.targetPose.position);
            passage = m_ballistics.through(m_shot.flight, middle, m_miss.view.forward);
            m_miss.seconds = passage.seconds;
        }
        m_miss.shell = passage.flight.position;
        const Offset real = offsetOf(m_miss.shell - middle);
        m_miss.parts[MissPart::Manoeuvre] = real - std::exchange(m_miss.whole, real);
        const Vec3 past
            = normalized(passage.flight.velocity - m_shot.targetVelocity) * (m_body.dims.length + m_body.dims.width);
        m_miss.onTarget = armourHit(m_body, m_miss.targetPose, {m_miss.shell - past, m_miss.shell + past}).has_value();
    }

    const Shot& m_shot;
    const MatchContext& m_context;
    const Body& m_body;
    Ballistics m_ballistics;
    Vec3 m_middle;
    Miss m_miss;
};

} // namespace

MissPart Miss::largest() const
{
    return std::ranges::max(allOf<MissPart>(), {}, [this](MissPart part) { return parts[part].size(); });
}

Miss missOf(const Shot& shot, const MatchContext& context)
{
    return MissSplitter(shot, context).split();
}

std::vector<Vec3> pathOf(const Shot& shot, const MatchContext& context)
{
    constexpr int kPieces = 32;
    if (shot.refused())
        return {};
    const double seconds
        = shot.landing ? shot.landing->seconds : context.clock().seconds(context.match->end - shot.tick);
    const Ballistics ballistics = shot.ballistics(*context.rules);
    const int steps = std::max(1, static_cast<int>(std::ceil(seconds / kPieces / Ballistics::kStep)));
    Flight flight = shot.flight;
    std::vector<Vec3> path{flight.position};
    for (int piece = 0; piece < kPieces; ++piece) {
        for (int step = 0; step < steps; ++step)
            flight = ballistics.after(flight, seconds / kPieces / steps);
        path.push_back(flight.position);
    }
    return path;
}

} // namespace sightline
