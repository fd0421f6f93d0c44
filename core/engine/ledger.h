#pragma once

#include "core/engine/step.h"

#include <deque>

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
    /// Visits each tick with its verdicts under `stage`. Only those who take part in a check have more than a presence.
    void replay(const Stage& stage, const std::function<void(Moment&)>& visit) const;

private:
    struct KeptCheck {
        DueCheck due;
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

    const Condition* keep(const Moment& moment, UnitIndex unit);
    std::vector<Verdict> verdictsUnder(const Stage& stage) const;

    Stage m_stage;
    std::vector<KeptTick> m_ticks;
    std::deque<KeptCheck> m_checks;
    std::deque<Condition> m_conditions;
    std::deque<std::vector<Smoke>> m_smoke;
    std::deque<GunNews> m_gunNews;
    std::vector<const Condition*> m_latest;
    std::vector<Presence> m_presence;
};

} // namespace sightline
