#pragma once

#include "core/match/teams.h"
#include "core/spotting/check.h"

namespace sightline {

/// A check that falls on this tick. Its outcome is filled in later, on any thread.
struct DueCheck {
    UnitIndex observer = 0;
    UnitIndex target = 0;
    std::uint32_t turn = 0;
    Outcome outcome = Outcome::Failed;
    std::uint16_t rays = 0;
};

/// The wait after a check at this distance: at least one tick.
Tick checkInterval(double distance, const SpottingRules& rules, const Clock& clock);

/// When each ordered pair of enemies is checked. It depends on no verdict.
class Schedule {
public:
    struct Moment {
        Tick tick = 0;
        std::span<const Condition> conditions;
        bool smokeDeployed = false;
        std::span<const Claim> claims; ///< This tick's, for the recorded schedule.
    };

    /// Lists this tick's checks by observer, then by target, and books the next ones.
    std::vector<DueCheck> advance(
        const Moment& moment, const Teams& teams, const SpottingRules& rules, const Clock& clock);

    /// The turn of the pair's next check.
    std::uint32_t turnOf(UnitIndex observer, UnitIndex target) const;

    friend bool operator==(const Schedule&, const Schedule&) = default;

private:
    struct Pair {
        Tick due = 0;
        std::uint32_t turn = 0;

        friend bool operator==(const Pair&, const Pair&) = default;
    };

    struct Row {
        std::vector<Pair> pairs; ///< By target; empty until the observer first looks.
        Tick earliest = 0; ///< No pair of the row is due before this.
        Presence presence = Presence::NotYet;

        friend bool operator==(const Row&, const Row&) = default;
    };

    void restartReturned(std::span<const Condition> conditions);
    std::vector<DueCheck> recorded(const Moment& moment, const Teams& teams);

    std::vector<Row> m_rows;
};

} // namespace sightline
