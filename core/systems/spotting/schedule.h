#pragma once

#include "core/data/match/teams.h"
#include "core/systems/spotting/check.h"

namespace sightline {

/// A check that falls on this tick. Its verdict is filled in later, on any thread.
struct DueCheck {
    UnitIndex observer = 0;
    UnitIndex target = 0;
    std::uint32_t turn = 0;
    double distance = 0;
    Verdict verdict = {};
};

/// The wait after a check at this distance: at least one tick.
Tick checkInterval(double distance, const SpottingRules& rules, const Clock& clock);

/// In a crowd, a pair is listed only once it has come near. Until then its checks all fail and fall at even intervals,
/// so that leaving them out changes no event. This gives how near, and is infinite where every pair is listed.
double listingReach(const Match& match, const Rules& rules);

/// When each ordered pair of enemies is checked. It depends on no verdict.
class Schedule {
public:
    struct TickState {
        Tick tick = 0;
        std::span<const UnitState> unitStates;
        bool smokeDeployed = false;
        std::span<const Claim> claims; ///< This tick's, for the recorded schedule.
        double reach = kInfinity; ///< From listingReach.
        bool presenceChanged = true; ///< False promises that no unit's did.
    };

    /// Lists this tick's checks by observer, then by target, and books the next ones.
    void advance(const TickState& moment, const Teams& teams, const SpottingRules& rules, const Clock& clock,
        std::vector<DueCheck>& checks);

    /// The turn of the pair's next check.
    std::uint32_t turnOf(UnitIndex observer, UnitIndex target) const;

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
        Tick looksSince = 0;
        Tick checkableSince = 0;
        Vec3 anchor; ///< Where the unit was when neighbours were last sought.

        friend bool operator==(const Row&, const Row&) = default;
    };

    bool restartReturned(const TickState& moment);
    Pair& introduce(UnitIndex observer, UnitIndex target, Tick tick, Tick farInterval);
    void introduceNeighbours(const TickState& moment, const Teams& teams, Tick farInterval);
    std::vector<DueCheck> recorded(const TickState& moment, const Teams& teams);
    void listRow(UnitIndex observer, const TickState& moment, const SpottingRules& rules, const Clock& clock,
        std::vector<DueCheck>& checks);

    std::vector<Row> m_rows;
};

} // namespace sightline
