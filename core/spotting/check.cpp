#include "core/spotting/check.h"

namespace sightline {
namespace {

/// Stands in for a view range that could be anything.
constexpr double kBoundlessViewRange = 1e9;

/// The part of a check that needs no ray.
class Figures {
public:
    explicit Figures(const Check& check)
        : m_check(check)
        , m_rules(check.surroundings.rules)
        , m_own(ownCamouflageRange(check.target, m_rules))
        , m_distance(sightline::distance(check.observer.position(), check.target.position()))
    {
        const std::optional<double>& base = check.observer.profile.viewRange;
        m_view = {check.observer.viewRangeFrom(base.value_or(0)),
            check.observer.viewRangeFrom(base.value_or(kBoundlessViewRange))};
    }

    double distance() const { return m_distance; }
    const Range& own() const { return m_own; }
    bool within(double limit) const { return atMost(m_distance, limit); }
    bool withinProximity() const { return within(m_rules.spotting.proximity); }
    double bonus(double foliageSum) const
    {
        return bonusOf(foliageSum, m_check.observer.loadout(), m_check.target.loadout(), m_rules.foliage);
    }
    double total(double own, double bonus) const { return std::min(own + bonus, m_rules.camouflage.cap); }
    double coneFactor(bool inCone) const { return inCone ? m_rules.spotting.coneFactor : 1; }
    double limit(double viewRange, double own, double bonus) const
    {
        return spottingDistance(viewRange, total(own, bonus), m_check.mode, m_rules);
    }

    Range reach(double bonus, bool inCone) const
    {
        const double most = limit(m_view.most * coneFactor(inCone), m_own.least, bonus);
        const bool exact = m_view.least == m_view.most && m_own.least == m_own.most;
        return {exact ? most : limit(m_view.least * coneFactor(inCone), m_own.most, bonus), most};
    }

    /// Whether even a ray through no foliage at all could pass.
    bool anyRayCouldPass() const { return within(reach(bonus(0), true).most); }

private:
    const Check& m_check;
    const Rules& m_rules;
    Range m_own;
    Range m_view;
    double m_distance;
};

/// What the rays cast so far have shown.
struct Tally {
    bool certain = false;
    bool possible = false;
    bool certainButForSmoke = false;

    void add(const CheckedRay& ray, const Figures& figures)
    {
        const SightLine& line = ray.line;
        const bool passes = !line.doubt && figures.within(ray.reach.least);
        certainButForSmoke = certainButForSmoke || passes;
        certain = certain || (passes && !line.smoke);
        possible = possible || (!line.smoke && figures.within(ray.reach.most));
    }

    Outcome outcome() const
    {
        if (certain)
            return Outcome::Passed;
        if (possible)
            return Outcome::Unknown;
        return certainButForSmoke ? Outcome::Smoked : Outcome::Failed;
    }
};

bool isInCone(const Segment& ray, const Vec3& gun, const SpottingRules& rules)
{
    return rules.coneFactor != 1
        && atMost(angleOf(length(cross(gun, ray.step())), dot(gun, ray.step())), rules.coneAngle);
}

/// The one implementation of a check. With Detail::Verdict it records nothing and leaves as soon as it knows.
template <Detail kDetail>
Outcome run(
    const Check& check, const Figures& figures, std::vector<CheckedRay>* recorded, std::uint16_t* cast = nullptr)
{
    const bool inRange = figures.anyRayCouldPass();
    if (kDetail == Detail::Verdict && (figures.withinProximity() || !inRange))
        return figures.withinProximity() ? Outcome::Passed : Outcome::Failed;

    const SpottingRules& rules = check.surroundings.rules.spotting;
    const Body& observerBody = check.observer.profile.body;
    const Body& targetBody = check.target.profile.body;
    const PlacedBody observer(observerBody, check.observer.condition.pose);
    const PlacedBody target(targetBody, check.target.condition.pose);
    const Sighting sighting{observer.position, target.position, check.target.condition.firedRecently()};

    Tally tally;
    thread_local CheckedRay ray;
    for (ray.spotter = 0; ray.spotter < observerBody.spotters.size(); ++ray.spotter) {
        if (rules.spotters == SpotterUse::Alternate && ray.spotter != check.turn % observerBody.spotters.size())
            continue;
        const Vec3 eye = observer.at(observerBody.spotters[ray.spotter]);
        for (ray.point = 0; ray.point < targetBody.checkPoints.size(); ++ray.point) {
            castSightLine(
                {eye, target.at(targetBody.checkPoints[ray.point])}, sighting, check.surroundings, kDetail, ray.line);
            if (cast != nullptr)
                ++*cast;
            if (kDetail == Detail::Verdict && ray.line.blocker)
                continue;
            ray.bonus = figures.bonus(ray.line.foliageSum);
            ray.inCone = ray.spotter == 0 && isInCone(ray.line.ray, observer.gun.forward, rules);
            ray.reach = figures.reach(ray.bonus, ray.inCone);
            if (inRange && !ray.line.blocker)
                tally.add(ray, figures);
            if constexpr (kDetail == Detail::Full)
                recorded->push_back(ray);
            else if (tally.certain)
                return Outcome::Passed;
        }
    }
    return figures.withinProximity() ? Outcome::Passed : tally.outcome();
}

Reason reasonFor(const CheckReport& report, const Figures& figures)
{
    switch (report.outcome) {
    case Outcome::Passed: return figures.withinProximity() ? Reason::Proximity : Reason::Seen;
    case Outcome::Unknown: return Reason::Unknown;
    case Outcome::Smoked: return Reason::Smoke;
    case Outcome::Failed: break;
    }
    return report.count(Clearance::Blocked) == report.rays.size() ? Reason::Blocked : Reason::TooFar;
}

/// Of the rays that `eligible` accepts, the first that reaches furthest.
const CheckedRay* bestOf(const std::vector<CheckedRay>& rays, const auto& eligible)
{
    const CheckedRay* best = nullptr;
    const auto merit = [](const CheckedRay& ray) { return std::tuple(ray.reach.most, ray.inCone, -ray.bonus); };
    for (const CheckedRay& ray : rays) {
        if (eligible(ray) && (best == nullptr || merit(ray) > merit(*best)))
            best = &ray;
    }
    return best;
}

/// The ray that gives the check its figures: the best open one, or the uncertain one on which the verdict hangs.
const CheckedRay* bestUnblocked(const CheckReport& report, const Figures& figures)
{
    const CheckedRay* open
        = bestOf(report.rays, [](const CheckedRay& ray) { return ray.line.clearance() == Clearance::Open; });
    if (open != nullptr && (report.outcome != Outcome::Unknown || figures.within(open->reach.most)))
        return open;
    return bestOf(report.rays, [](const CheckedRay& ray) { return ray.line.clearance() == Clearance::Uncertain; });
}

const CheckedRay& decidingRayOf(const CheckReport& report, const CheckedRay* unblocked)
{
    if (report.outcome == Outcome::Smoked)
        return *bestOf(report.rays, [](const CheckedRay& ray) { return !ray.line.blocker && !ray.line.doubt; });
    if (unblocked != nullptr)
        return *unblocked;
    return *std::ranges::max_element(
        report.rays, {}, [](const CheckedRay& ray) { return ray.line.nearestBlocker()->share; });
}

std::optional<double> neededViewRange(const Figures& figures, const CheckedRay& ray)
{
    const auto passes = [&](double viewRange) {
        return figures.within(
            figures.limit(viewRange * figures.coneFactor(ray.inCone), figures.own().least, ray.bonus));
    };
    Range range{0, kBoundlessViewRange};
    if (!passes(range.most))
        return std::nullopt;
    for (int halving = 0; halving < 64; ++halving) {
        const double middle = (range.least + range.most) / 2;
        (passes(middle) ? range.most : range.least) = middle;
    }
    return range.most;
}

} // namespace

std::size_t CheckReport::count(Clearance clearance) const
{
    return std::ranges::count(rays, clearance, [](const CheckedRay& ray) { return ray.line.clearance(); });
}

double spottingDistance(double viewRange, double camouflage, Mode mode, const Rules& rules)
{
    const double capped = std::min(rules.spotting.distance(viewRange, camouflage), rules.spotting.maxDistance);
    return mode == Mode::Pve ? capped * rules.pve.distanceFactor : capped;
}

bool needsRays(const Check& check)
{
    const Figures figures(check);
    return !figures.withinProximity() && figures.anyRayCouldPass();
}

Outcome decide(const Check& check, std::uint16_t* rays)
{
    return run<Detail::Verdict>(check, Figures(check), nullptr, rays);
}

CheckReport examine(const Check& check)
{
    const Figures figures(check);
    CheckReport report;
    report.distance = figures.distance();
    report.outcome = run<Detail::Full>(check, figures, &report.rays);
    report.reason = reasonFor(report, figures);
    const CheckedRay* unblocked = bestUnblocked(report, figures);
    report.decidingRay = static_cast<std::size_t>(&decidingRayOf(report, unblocked) - report.rays.data());

    const bool inCone = unblocked != nullptr && unblocked->inCone;
    report.environment = unblocked != nullptr ? unblocked->bonus : 0;
    report.reach = figures.reach(report.environment, inCone);
    report.terms = camouflageTermsOf(check.target, check.target.profile.camo.value_or(0), check.surroundings.rules);
    if (figures.own().least == figures.own().most) {
        report.ownCamouflage = figures.own().least;
        report.totalCamouflage = figures.total(figures.own().least, report.environment);
    }
    if (const auto& base = check.observer.profile.viewRange)
        report.viewRange = check.observer.viewRangeFrom(*base) * figures.coneFactor(inCone);
    if (report.viewRange && report.totalCamouflage)
        report.spottingDistance = report.reach.most;
    if (unblocked != nullptr)
        report.neededViewRange = neededViewRange(figures, *unblocked);
    return report;
}

} // namespace sightline
