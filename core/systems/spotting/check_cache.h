#pragma once

#include "core/systems/spotting/check.h"
#include "core/systems/system.h"

#include <deque>

namespace sightline {

/// What one run found that no camouflage or view-range rule can change: when each check fell, and what its rays met.
/// A run under such other rules reads this, and casts only the rays that have come to matter.
class CheckCache final : public RerunCache {
public:
    CheckCache(const MatchContext& context, std::shared_ptr<const SightSystem> spotting);

    bool add(const TickState& now, const TickVerdicts& verdicts) override;
    bool serves(const MatchContext& context, Affects changed) const override;
    Preparer preparer(const MatchContext& context, Affects changed) const override;
    void replay(const MatchContext& context, Affects changed,
        const std::function<void(TickState&, const TickVerdicts&)>& visit) const override;

private:
    /// Most checks need no more than the target's conduct and how the observer stands, so the whole states lie apart.
    struct KeptCheck {
        DueCheck due;
        Conduct conduct;
        StatsIndex observerStats = 0;
        bool observerStill = false;
        bool lacksTurret = false; ///< What one set of rays met then says too little.
        std::uint32_t observer = 0; ///< Indices of whole states.
        std::uint32_t target = 0;
    };

    struct KeptTick {
        std::size_t firstCheck = 0;
        std::size_t checks = 0;
        const Clouds* smoke = nullptr;
        std::shared_ptr<const Teams> teams = {}; ///< Null while they stay as they were.
        std::vector<std::pair<UnitIndex, std::uint32_t>> changes = {};
    };

    /// A run of ticks whose verdicts fit in a processor's cache.
    struct Page {
        Tick first = 0;
        std::vector<KeptTick> ticks = {};
        std::vector<KeptCheck> checks = {};
    };

    std::uint32_t keep(const TickState& now, UnitIndex unit);
    FoliageChange foliageChangeUnder(const Rules& rules, Affects changed) const;
    void prepare(
        const TickState& now, const MatchContext& context, const FoliageChange& change, TickVerdicts& verdicts) const;
    void decide(const Page& page, const MatchContext& context, const FoliageChange& change,
        std::vector<Verdict>& verdicts) const;

    std::shared_ptr<const SightSystem> m_spotting;
    double m_reach;
    std::shared_ptr<const Rules> m_rules;
    bool m_doubted; ///< Any pair may have had other readings, as one that lacks a turret has.
    std::vector<Page> m_pages;
    std::deque<UnitState> m_states{1}; ///< The first is that of a unit that has not appeared.
    std::deque<Clouds> m_smoke;
    std::vector<std::uint32_t> m_latest;
    std::vector<std::pair<Presence, StatsIndex>> m_presence;
    const Teams* m_teams = nullptr;
    std::size_t m_bytes = 0; ///< Of the pages.
};

} // namespace sightline
