#include "core/systems/spotting/casting.h"

#include <algorithm>

namespace sightline {
namespace {

/// More than a sum of foliage can change by being added up in another order.
constexpr double kSumSlack = 1e-8;

class Casting {
public:
    Casting(const Check& check, const Figures& figures)
        : m_check(check)
        , m_around(check.surroundings)
        , m_figures(figures)
        , m_sighting{check.observer.position(), check.target.position(), check.target.state.firedRecently()}
        , m_query(m_around.query({}))
    {
    }

    Verdict run()
    {
        const auto [firstSpotter, spotters] = spottersOf(m_check);
        const std::size_t points = m_check.target.stats.body.checkPoints.size();
        const std::size_t eyesEach = points <= wide::kWidth ? wide::kMostStarts : 1;
        const std::size_t endSpotter = firstSpotter + spotters;
        for (m_firstSpotter = firstSpotter; m_firstSpotter < endSpotter && !m_tally.certain;
            m_firstSpotter += eyesEach) {
            for (m_firstPoint = 0; m_firstPoint < points && !m_tally.certain; m_firstPoint += wide::kWidth)
                cast(bundleBetween(m_check.observer.stats.body, m_check.observer.state.pose, m_check.target.stats.body,
                    m_check.target.state.pose,
                    {m_firstSpotter, std::min(eyesEach, endSpotter - m_firstSpotter), m_firstPoint}));
        }
        m_verdict.outcome = m_tally.outcome();
        return m_verdict;
    }

private:
    /// What one volume gives the rays that surely cross it.
    struct Leaf {
        RayMask rays = 0;
        double added = 0;
        double competing = 0; ///< Of these, only a ray's strongest counts.
    };

    /// The foliage that one ray surely crosses.
    struct Leaves {
        double sum = 0;
        int count = 0;
        RayMask noLessCovered = ~RayMask{0};
        RayMask crossingNoFewer = ~RayMask{0};
    };

    struct Scratch {
        Meetings meetings;
        std::vector<Leaf> leaves;
        SightLine line;
    };

    static Scratch& scratch()
    {
        thread_local Scratch own;
        return own;
    }

    /// Boxes first, then the ground and meshes, then foliage: each is met only while some ray is still open.
    void cast(const Bundle& bundle)
    {
        if (m_query.needsExactRays())
            return castAlone(bundle);
        m_around.world.meetSolids(bundle, m_query, m_meetings);
        m_smoke.reset();
        bool foliageMet = false;
        for (m_left = bundle.all; (m_left &= ~m_meetings.blocked) != 0;) {
            const std::size_t ray = firstRayOf(m_left);
            m_left &= m_left - 1;
            Leaves leaves = foliageMet ? leavesOf(ray) : Leaves{};
            if (foliageMet && cannotHelp(ray, leaves))
                continue;
            m_query.stopAtDoubt = m_tally.possible;
            const RayPassage passage = m_around.world.follow(bundle, ray, m_query, m_meetings.blocked);
            if (passage.verdict == Passing::Blocked)
                continue;
            if (!std::exchange(foliageMet, true)) {
                meetFoliage(bundle);
                leaves = leavesOf(ray);
                if (cannotHelp(ray, leaves))
                    continue;
            }
            settle(bundle, ray, leaves, passage);
            if (m_tally.certain) {
                m_verdict.rays += std::popcount(bundle.all << (31 - ray));
                return;
            }
        }
        m_verdict.rays += std::popcount(bundle.all);
    }

    void castAlone(const Bundle& bundle)
    {
        for (RayMask left = bundle.all; left != 0 && !m_tally.certain; left &= left - 1) {
            traceAlone(firstRayOf(left));
            ++m_verdict.rays;
        }
    }

    void meetFoliage(const Bundle& bundle)
    {
        const FoliageRules& rules = m_around.rules.foliage;
        m_around.world.meetFoliage(bundle, m_query, m_meetings);
        m_leaves.clear();
        for (const auto& [index, rays] : m_meetings.foliage) {
            const Cover cover = coverFrom({index, {}}, m_sighting, m_around);
            const bool competes = cover.use == CoverUse::Weakened && rules.whenFiring == WhenFiring::Strongest;
            m_leaves.push_back({rays, cover.counted() && !competes ? cover.value : 0, competes ? cover.value : 0});
        }
    }

    Leaves leavesOf(std::size_t ray) const
    {
        Leaves leaves;
        double strongest = 0;
        for (const auto& [rays, added, competing] : m_leaves) {
            const RayMask crossed = rays >> ray & 1; // Arithmetic on it, since a branch would seldom be foreseen.
            leaves.sum += added * crossed;
            strongest = std::max(strongest, competing * crossed);
            leaves.count += static_cast<int>(crossed);
            leaves.crossingNoFewer &= rays | (crossed - 1);
            leaves.noLessCovered &= added + competing > 0 ? rays | (crossed - 1) : ~RayMask{0};
        }
        leaves.sum += strongest;
        return leaves;
    }

    bool isPastLimit(std::ptrdiff_t count, PastLimit rule) const
    {
        return count > m_around.rules.foliage.maxObjects && m_around.rules.foliage.pastLimit == rule;
    }

    /// Whether its foliage alone rules a ray out. The rays with at least that foliage are then ruled out with it.
    bool cannotHelp(std::size_t ray, const Leaves& leaves)
    {
        m_verdict.facts.leafless = m_verdict.facts.leafless && leaves.count == 0;
        if (isPastLimit(leaves.count, PastLimit::Block)) {
            m_left &= ~leaves.crossingNoFewer;
            noteFailed(RayFacts::kWallOfFoliage);
            return true;
        }
        // Where volumes past the limit are ignored, a nearer one can push out one that covers more.
        const bool orderMatters = isPastLimit(std::ssize(m_leaves), PastLimit::Ignore);
        if (orderMatters && (isPastLimit(leaves.count, PastLimit::Ignore) || (m_meetings.unsure >> ray & 1) != 0))
            return false;
        const double least = leaves.sum - kSumSlack;
        if (least < m_hopelessFrom) {
            if (least <= m_hopefulUpTo || m_figures.couldPass(least)) {
                m_hopefulUpTo = std::max(m_hopefulUpTo, least);
                return false;
            }
            m_hopelessFrom = least;
        }
        m_left &= orderMatters ? m_left : ~leaves.noLessCovered;
        noteFailed(least);
        return true;
    }

    const Crossings& smokeOn(const Bundle& bundle)
    {
        if (!m_smoke) {
            m_smoke.emplace();
            m_around.smoke.forEachNear(bundle.corridor, [&](std::uint32_t index) {
                const Crossings crossings = crossingsOf(m_around.smoke[index], bundle);
                m_smoke = {m_smoke->surely | crossings.surely, m_smoke->maybe | crossings.maybe};
            });
        }
        return *m_smoke;
    }

    void settle(const Bundle& bundle, std::size_t ray, const Leaves& leaves, const RayPassage& passage)
    {
        const Crossings& smoke = smokeOn(bundle);
        const bool doubt = passage.overUnknown || (m_meetings.doubted >> ray & 1) != 0;
        if (doubt && m_tally.possible)
            return noteFailed(0);
        const bool known = passage.verdict == Passing::Clear && !isPastLimit(leaves.count, PastLimit::Ignore)
            && ((m_meetings.unsure | (smoke.maybe & ~smoke.surely)) >> ray & 1) == 0;
        if (!known || !judge(ray, leaves, doubt, (smoke.surely >> ray & 1) != 0))
            traceAlone(ray);

        // What these could show has been shown.
        const RayMask idle = (m_tally.possible ? m_meetings.doubted : 0)
            | (m_tally.possible || m_tally.certainButForSmoke ? smoke.surely : 0);
        if (!m_tally.certain && (m_left & idle) != 0) {
            m_left &= ~idle;
            noteFailed(0);
        }
    }

    Segment exactly(std::size_t ray)
    {
        const Body& observer = m_check.observer.stats.body;
        const Body& target = m_check.target.stats.body;
        if (!m_placed)
            m_placed.emplace(
                PlacedBody(observer, m_check.observer.state.pose), PlacedBody(target, m_check.target.state.pose));
        return {m_placed->first.at(observer.spotters[m_firstSpotter + Bundle::startOf(ray)]),
            m_placed->second.at(target.checkPoints[m_firstPoint + Bundle::endOf(ray)])};
    }

    bool inCone(std::size_t ray)
    {
        if (m_around.rules.spotting.coneFactor == 1 || m_firstSpotter + Bundle::startOf(ray) != 0)
            return false;
        const Segment exact = exactly(ray);
        return isInCone(exact, m_placed->first.gun.forward, m_around.rules.spotting);
    }

    /// For a ray that only smoke can block. Returns false if the order of its foliage could matter.
    bool judge(std::size_t ray, const Leaves& leaves, bool doubt, bool smoke)
    {
        const bool cone = inCone(ray);
        const Range reach = m_figures.reach(m_figures.bonus(leaves.count > 0 ? leaves.sum + kSumSlack : 0), cone);
        if (!m_figures.within(reach.least) && leaves.count > 0) {
            const Range hoped = m_figures.reach(m_figures.bonus(std::max(0.0, leaves.sum - kSumSlack)), cone);
            if (m_figures.within(hoped.least) || m_figures.within(hoped.most) != m_figures.within(reach.most))
                return false;
        }
        count(leaves.sum, reach, doubt, smoke);
        return true;
    }

    void traceAlone(std::size_t ray)
    {
        SightLine& line = m_scratch.line;
        castSightLine(exactly(ray), m_sighting, m_around, Detail::Verdict, line);
        m_verdict.facts.leafless = m_verdict.facts.leafless && line.foliage.empty();
        if (!line.blocker)
            count(line.foliageSum, m_figures.reach(m_figures.bonus(line.foliageSum), inCone(ray)),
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
    Sighting m_sighting;
    RayQuery m_query;
    Scratch& m_scratch = scratch();
    Meetings& m_meetings = m_scratch.meetings;
    std::vector<Leaf>& m_leaves = m_scratch.leaves;
    std::optional<std::pair<PlacedBody, PlacedBody>> m_placed;

    std::size_t m_firstSpotter = 0; ///< Of the bundle in hand.
    std::size_t m_firstPoint = 0;
    RayMask m_left = 0;
    std::optional<Crossings> m_smoke;

    double m_hopefulUpTo = 0;
    double m_hopelessFrom = kInfinity;
    Tally m_tally;
    Verdict m_verdict;
};

} // namespace

Verdict castBundles(const Check& check, const Figures& figures)
{
    return Casting(check, figures).run();
}

} // namespace sightline
