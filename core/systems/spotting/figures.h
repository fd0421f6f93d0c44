#pragma once

#include "core/systems/spotting/check.h"

namespace sightline {

/// The part of a check that needs no ray.
class Figures {
public:
    Figures(const Check& check, double distance)
        : m_check(check)
        , m_rules(check.surroundings.rules)
        , m_own(ownCamouflageRange(check.target, m_rules))
        , m_distance(distance)
    {
        const std::optional<double>& base = check.observer.stats.viewRange;
        m_view = {check.observer.viewRangeFrom(base.value_or(0)),
            check.observer.viewRangeFrom(base.value_or(kBoundlessViewRange))};
    }
    explicit Figures(const Check& check)
        : Figures(check, sightline::distance(check.observer.position(), check.target.position()))
    {
    }

    /// Stands in for a view range that could be anything.
    static constexpr double kBoundlessViewRange = 1e9;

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
        return m_rules.spottingDistance(viewRange, total(own, bonus), m_check.mode);
    }

    Range reach(double bonus, bool inCone) const
    {
        const double most = limit(m_view.most * coneFactor(inCone), m_own.least, bonus);
        const bool exact = m_view.least == m_view.most && m_own.least == m_own.most;
        return {exact ? most : limit(m_view.least * coneFactor(inCone), m_own.most, bonus), most};
    }

    /// Whether an open ray through this much foliage could pass at best, and whether it passes at worst.
    bool couldPass(double foliageSum) const
    {
        return within(limit(m_view.most * coneFactor(true), m_own.least, bonus(foliageSum)));
    }
    bool mustPass(double foliageSum) const { return within(limit(m_view.least, m_own.most, bonus(foliageSum))); }

    /// The outcome, where the distance alone settles it.
    std::optional<Outcome> withoutRays() const
    {
        if (withinProximity())
            return Outcome::Passed;
        return couldPass(0) ? std::nullopt : std::optional(Outcome::Failed);
    }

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

    /// A ray that nothing but smoke blocks.
    void add(const Range& reach, bool doubt, bool smoke, const Figures& figures)
    {
        const bool passes = !doubt && figures.within(reach.least);
        certainButForSmoke = certainButForSmoke || passes;
        certain = certain || (passes && !smoke);
        possible = possible || (!smoke && figures.within(reach.most));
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

/// Whether a ray from the gun sight runs near enough to the gun to see further.
inline bool isInCone(const Segment& ray, const Vec3& gun, const SpottingRules& rules)
{
    return rules.coneFactor != 1
        && atMost(angleOf(length(cross(gun, ray.step())), dot(gun, ray.step())), rules.coneAngle);
}

/// The spotter points that take part in a check, as a first and a count.
inline std::pair<std::size_t, std::size_t> spottersOf(const Check& check)
{
    const std::size_t count = check.observer.stats.body.spotters.size();
    if (check.surroundings.rules.spotting.spotters == SpotterUse::Alternate)
        return {check.turn % count, 1};
    return {0, count};
}

} // namespace sightline
