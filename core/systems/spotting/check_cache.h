#pragma once

#include "core/engine/step.h"

#include <deque>
#include <functional>

namespace sightline {

/// What one run found that no camouflage or view-range rule can change: the course, and what each check's rays met.
/// A run under such other rules reads this, and casts only the rays that have come to matter.
class Ledger {
public:
    explicit Ledger(const Stage& stage);

    /// Takes each tick in turn, with its verdicts. Returns false once it has outgrown its budget.
    bool add(const Moment& moment);

    /// For a stage whose match differs, if at all, in its units' view ranges and camouflage.
    bool serves(const Stage& stage) const;

    /// Visits each tick with its verdicts under `stage`. Of its units' conditions, only their presence is filled in.
    void replay(const Stage& stage, const std::function<void(Moment&)>& visit) const;

private:
    /// All of a pair's conditions that a check reads before it casts a ray. Most need no more, and this is far smaller.
    struct Footing {
        double movementPenalty = 0;
        int shotsInString = 0;
        bool observerStill = false;
        bool still = false;
        bool burning = false;
        bool designated = false;
    };
    struct KeptCheck {
        DueCheck due;
        Footing footing;
        const Condition* observer = nullptr;
        const Condition* target = nullptr;
    };
    struct KeptTick {
        std::size_t firstCheck = 0;
        std::size_t checks = 0;
        const std::vector<Smoke>* smoke = nullptr;
        const GunNews* gunNews = nullptr; ///< Null if there is none.
        std::vector<std::pair<UnitIndex, Presence>> changes = {};
    };
    /// A run of ticks whose verdicts fit in a processor's cache.
    struct Page {
        Tick first = 0;
        std::vector<KeptTick> ticks = {};
        std::vector<KeptCheck> checks = {};
    };

    const Condition* keep(const Moment& moment, UnitIndex unit);
    void decide(const Page& page, const Stage& stage, std::vector<Verdict>& verdicts) const;

    Stage m_stage;
    std::vector<Page> m_pages;
    std::deque<Condition> m_conditions;
    std::deque<std::vector<Smoke>> m_smoke;
    std::deque<GunNews> m_gunNews;
    std::vector<const Condition*> m_latest;
    std::vector<Presence> m_presence;
    std::size_t m_bytes = 0; ///< Of the pages.
};

} // namespace sightline
