#pragma once

#include "core/data/match/teams.h"
#include "core/systems/spotting/check.h"
#include "core/world/state/tick_state.h"

namespace sightline {

/// In a crowd, a pair is listed only once it has come near. Until then its checks all fail and fall at even intervals,
/// so that leaving them out changes no event. This gives how near, and is infinite where every pair is listed.
double listingReach(const Match& match, const Rules& rules);

/// When each ordered pair of enemies is checked. It depends on no verdict.
class Schedule {
public:
    /// Lists this tick's checks by observer, then by target, and books the next ones. `reach` is from listingReach.
    void advance(const TickState& moment, double reach, const SpottingRules& rules, const Clock& clock,
        std::vector<DueCheck>& checks);

    /// No check falls before it while every unit stays as it is.
    Tick nextDue() const;

    friend bool operator==(const Schedule&, const Schedule&) = default;

private:
    struct Pair {
        UnitIndex target = 0;
        Tick due = 0; ///< kNever while the target cannot be checked.
        std::uint32_t turn = 0;

        friend bool operator==(const Pair&, const Pair&) = default;
    };

    struct Row {
        std::vector<Pair> pairs; ///< By target.
        Tick earliest = 0; ///< No pair of the row is due before this.
        Presence presence = Presence::NotYet;
        TeamIndex team = kNoTeam;
        Tick looksSince = 0;
        Tick checkableSince = 0;
        Vec3 anchor; ///< Where the unit was when neighbours were last sought.

        friend bool operator==(const Row&, const Row&) = default;
    };

    bool restartReturned(const TickState& moment);
    bool dropNewAllies(const TickState& moment);
    Pair& introduce(UnitIndex observer, UnitIndex target, Tick tick, Tick farInterval);
    void introduceNeighbours(const TickState& moment, double listed, Tick farInterval);
    std::vector<DueCheck> recorded(const TickState& moment);
    void listRow(UnitIndex observer, const TickState& moment, const SpottingRules& rules, const Clock& clock,
        std::vector<DueCheck>& checks);

    std::vector<Row> m_rows;
};

} // namespace sightline
