#include "core/base/limits.h"
#include "core/spotting/figures.h"

namespace sightline {
namespace {

/// More than a sum of foliage can change by being added up in another order.
constexpr double kSumSlack = 1e-8;

/// One check's rays, a bundle at a time and in their order, until one passes.
class Casting {
public:
    Casting(const Check& check, const Figures& figures)
        : m_check(check)
        , m_around(check.surroundings)
        , m_figures(figures)
        , m_observer(check.observer.profile.body, check.observer.condition.pose)
        , m_sighting{m_observer.position, check.target.position(), check.target.condition.firedRecently()}
    {
    }

    Verdict run()
    {
        const Body& body = m_check.target.profile.body;
        const PlacedBody target(body, m_check.target.condition.pose);
        const auto [firstSpotter, spotters] = spottersOf(m_check);
        thread_local std::array<Vec3, limits::kOwnPoints> eyes;
        thread_local std::array<Vec3, limits::kOwnPoints> points;
        for (std::size_t index = 0; index < spotters; ++index)
            eyes[index] = m_observer.at(m_check.observer.profile.body.spotters[firstSpotter + index]);
        const std::size_t count = body.checkPoints.size();
        for (std::size_t index = 0; index < count; ++index)
            points[index] = target.at(body.checkPoints[index]);

        const std::size_t eyesEach = std::max<std::size_t>(1, Bundle::kMostRays / count);
        for (std::size_t eye = 0; eye < spotters && !m_tally.certain; eye += eyesEach) {
            for (std::size_t point = 0; point < count && !m_tally.certain; point += Bundle::kMostRays) {
                const std::size_t ends = std::min(Bundle::kMostRays, count - point);
                m_gunSightRays = firstSpotter + eye == 0 ? ends : 0;
                cast(Bundle(std::span(eyes).subspan(eye, std::min(eyesEach, spotters - eye)),
                    std::span(points).subspan(point, ends)));
            }
        }
        m_verdict.outcome = m_tally.outcome();
        return m_verdict;
    }

private:
    struct Leaves {
        double sum = 0;
        double strongestWeakened = 0;
        int count = 0;
    };

    void cast(const Bundle& bundle)
    {
        thread_local Meetings meetings;
        const RayQuery query{.ray = {},
            .tick = m_around.tick,
            .ignoreEnclosing = m_around.rules.spotting.insideSolid == InsideSolid::Ignore,
            .without = m_around.without};
        meetings.blocked = 0;
        const OverGround firstRay = m_around.world.overGround(bundle, 0, query.tick, meetings.blocked);
        m_around.world.meet(bundle, query, meetings);

        std::array<Leaves, Bundle::kMostRays> leaves{};
        for (const auto& [index, rays] : meetings.foliage) {
            const Cover cover = coverFrom({index, {}}, m_around.map.foliage[index], m_sighting, m_around.rules.foliage);
            const bool competes
                = cover.use == CoverUse::Weakened && m_around.rules.foliage.whenFiring == WhenFiring::Strongest;
            const double added = cover.counted() && !competes ? cover.value : 0;
            const double competing = competes ? cover.value : 0;
            forEachRay(rays, [&](std::size_t ray) {
                leaves[ray] = {
                    leaves[ray].sum + added, std::max(leaves[ray].strongestWeakened, competing), leaves[ray].count + 1};
            });
        }
        for (RayMask left = bundle.all() & ~meetings.blocked; left != 0; left &= (left - 1) & ~meetings.blocked) {
            const auto ray = static_cast<std::size_t>(std::countr_zero(left));
            if (cannotHelp(leaves[ray]))
                continue;
            const OverGround ground
                = ray == 0 ? firstRay : m_around.world.overGround(bundle, ray, query.tick, meetings.blocked);
            if (ground == OverGround::Under)
                continue;
            const bool known = ground == OverGround::Clear && !meetings.unsettled && !isPastLimit(leaves[ray]);
            if (!known || !judge(bundle.ray(ray), ray, leaves[ray], (meetings.doubted >> ray & 1) != 0))
                traceAlone(bundle.ray(ray), ray);
            if (m_tally.certain) {
                m_verdict.rays += ray + 1;
                return;
            }
        }
        m_verdict.rays += bundle.floats.count;
    }

    bool isPastLimit(const Leaves& leaves) const
    {
        return leaves.count > m_around.rules.foliage.maxObjects
            && m_around.rules.foliage.pastLimit != PastLimit::Unlimited;
    }

    /// Whether its foliage alone rules a ray out, so that nothing else about it matters.
    bool cannotHelp(const Leaves& leaves)
    {
        if (isPastLimit(leaves)) {
            const bool blocked = m_around.rules.foliage.pastLimit == PastLimit::Block;
            if (blocked)
                noteFailed(RayFacts::kWallOfFoliage);
            return blocked;
        }
        const double least = leaves.sum + leaves.strongestWeakened - kSumSlack;
        if (least < m_hopelessFrom) {
            if (least <= m_hopefulUpTo || m_figures.couldPass(least)) {
                m_hopefulUpTo = std::max(m_hopefulUpTo, least);
                return false;
            }
            m_hopelessFrom = least;
        }
        noteFailed(least);
        return true;
    }

    bool inCone(const Segment& ray, std::size_t number) const
    {
        return number < m_gunSightRays && isInCone(ray, m_observer.gun.forward, m_around.rules.spotting);
    }

    /// For a ray that only smoke can block. Returns false if the order of its foliage could matter.
    bool judge(const Segment& ray, std::size_t number, const Leaves& leaves, bool doubt)
    {
        const double sum = leaves.sum + leaves.strongestWeakened;
        const bool cone = inCone(ray, number);
        const Range reach = m_figures.reach(m_figures.bonus(leaves.count > 0 ? sum + kSumSlack : 0), cone);
        if (!m_figures.within(reach.least) && leaves.count > 0) {
            const Range hoped = m_figures.reach(m_figures.bonus(std::max(0.0, sum - kSumSlack)), cone);
            if (m_figures.within(hoped.least) || m_figures.within(hoped.most) != m_figures.within(reach.most))
                return false;
        }
        count(sum, reach, doubt, std::ranges::any_of(m_around.smoke, [&](const Smoke& smoke) {
            return crossingOf(smoke, ray).has_value();
        }));
        return true;
    }

    void traceAlone(const Segment& ray, std::size_t number)
    {
        thread_local SightLine line;
        castSightLine(ray, m_sighting, m_around, Detail::Verdict, line);
        if (!line.blocker)
            count(line.foliageSum, m_figures.reach(m_figures.bonus(line.foliageSum), inCone(ray, number)),
                line.doubt.has_value(), line.smoke.has_value());
        else if (line.blocker->kind == ObstacleKind::FoliageLimit)
            noteFailed(RayFacts::kWallOfFoliage);
    }

    void count(double foliageSum, const Range& reach, bool doubt, bool smoke)
    {
        m_tally.add(reach, doubt, smoke, m_figures);
        if (m_tally.certain)
            m_verdict.facts.passing = foliageSum + kSumSlack;
        else
            noteFailed(foliageSum - kSumSlack);
    }

    void noteFailed(double foliageSum)
    {
        m_verdict.facts.leastFailing = std::min(m_verdict.facts.leastFailing, std::max(0.0, foliageSum));
    }

    const Check& m_check;
    const Surroundings& m_around;
    const Figures& m_figures;
    PlacedBody m_observer;
    Sighting m_sighting;
    std::size_t m_gunSightRays = 0;
    double m_hopefulUpTo = 0;
    double m_hopelessFrom = kInfinity;
    Tally m_tally;
    Verdict m_verdict;
};

} // namespace

Verdict verdictOf(const Check& check)
{
    const double apart = distance(check.observer.position(), check.target.position());
    const Rules& rules = check.surroundings.rules;
    if (!atMost(apart, furthestSpot(check.mode, rules)))
        return {};
    const Figures figures(check, apart);
    if (const auto outcome = figures.withoutRays())
        return {*outcome};
    return Casting(check, figures).run();
}

Verdict verdictOf(const Check& check, const Verdict& earlier, bool sameFoliage)
{
    const Figures figures(check);
    if (const auto outcome = figures.withoutRays())
        return {*outcome};
    const auto& [leastFailing, passing] = earlier.facts;
    const bool allBlocked = leastFailing == kInfinity && passing == kInfinity;
    const bool stands = earlier.rays > 0
        && (allBlocked
            || (sameFoliage && (leastFailing >= RayFacts::kWallOfFoliage || !figures.couldPass(leastFailing))
                && (passing == kInfinity || figures.mustPass(passing))));
    if (!stands)
        return Casting(check, figures).run();
    return {passing < kInfinity ? Outcome::Passed : Outcome::Failed, earlier.rays, earlier.facts};
}

} // namespace sightline
