#pragma once

#include "core/engine/step.h"

#include <deque>
#include <functional>

namespace sightline {

/// What one run found that no camouflage or view-range rule can change: the course, and what each check's rays met.
/// A run under such other rules reads this, and casts only the rays that have come to matter.
class CheckCache {
public:
    explicit CheckCache(const MatchContext& context);

    /// Takes each tick in turn, with its verdicts. Returns false once it has outgrown its budget.
    bool add(const TickState& moment);

    /// For a stage whose match differs, if at all, in its units' view ranges and camouflage.
    bool serves(const MatchContext& context) const;

    /// Visits each tick with its verdicts under `stage`. Of its units' conditions, only their presence is filled in.
    void replay(const MatchContext& context, const std::function<void(TickState&)>& visit) const;

private:
    /// All of a pair's conditions that a check reads before it casts a ray. Most need no more, and this is far smaller.
    struct KeptState {
        double movementPenalty = 0;
        int shotsInString = 0;
        bool observerStill = false;
        bool still = false;
        bool burning = false;
        bool designated = false;
    };
    struct KeptCheck {
        DueCheck due;
        KeptState footing;
        const UnitState* observer = nullptr;
        const UnitState* target = nullptr;
    };
    struct KeptTick {
        std::size_t firstCheck = 0;
        std::size_t checks = 0;
        const std::vector<Smoke>* smoke = nullptr;
        const GunTick* guns = nullptr; ///< Null if there is none.
        std::vector<std::pair<UnitIndex, Presence>> changes = {};
    };
    /// A run of ticks whose verdicts fit in a processor's cache.
    struct Page {
        Tick first = 0;
        std::vector<KeptTick> ticks = {};
        std::vector<KeptCheck> checks = {};
    };

    const UnitState* keep(const TickState& moment, UnitIndex unit);
    void decide(const Page& page, const MatchContext& context, std::vector<Verdict>& verdicts) const;

    MatchContext m_context;
    std::vector<Page> m_pages;
    std::deque<UnitState> m_unitStates;
    std::deque<std::vector<Smoke>> m_smoke;
    std::deque<GunTick> m_guns;
    std::vector<const UnitState*> m_latest;
    std::vector<Presence> m_presence;
    std::size_t m_bytes = 0; ///< Of the pages.
};

} // namespace sightline
