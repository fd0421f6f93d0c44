#pragma once

#include "core/tools/audit/audit.h"
#include "core/tools/explain/what_if.h"

namespace sightline {

/// What a claim says of single checks, which are far cheaper to try again than a match.
struct Witness {
    std::vector<Trial> checks; ///< Of one pair, or of the members of a team that come nearest to seeing.
    bool serverSaw = false; ///< By any of them.

    /// An unknown verdict contradicts nothing.
    bool holdsAfter(const std::function<void(Trial&)>& change) const;
};

/// An even sample of the disputes, and of the checks either side of the transitions that agree, which are the first
/// that a wrong change would break.
class Witnesses {
public:
    Witnesses(const Execution& audited, const Audit& findings, std::size_t mostDisputed);
    Witnesses(const Witnesses&) = delete;
    Witnesses& operator=(const Witnesses&) = delete;

    const std::vector<Witness>& disputed() const { return m_disputed; }
    const std::vector<Witness>& agreed() const { return m_agreed; }

    static double failingAmong(const std::vector<Witness>& witnesses, const std::function<void(Trial&)>& change);

private:
    struct Moment {
        Question question; ///< With no observer, of the team.
        bool serverSaw = false;
        TeamIndex team = kNoTeam;
    };

    Moment disputeBehind(const Finding& finding) const;
    const TickState& stateAt(Tick tick);
    Witness witnessOf(const Moment& moment);

    const Execution& m_audited;
    std::map<Tick, TickState> m_states;
    std::vector<Witness> m_disputed;
    std::vector<Witness> m_agreed;
};

} // namespace sightline
