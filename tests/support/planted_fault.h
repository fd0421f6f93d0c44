#pragma once

#include "core/engine/execution.h"
#include "core/tools/audit/diagnosis.h"

namespace sightline {

enum class ClaimSet { EveryCheck, Teams, OnePlayersSpots };

Execution playedBy(const Match& match, const Rules& rules);

/// The match with those of the server's verdicts as its claims, stamped `late` ticks late.
Match withClaimsOf(const Execution& server, Match match, ClaimSet set = ClaimSet::Teams, Tick late = 0);

/// A wall 10 to 60 m long, across the line of one of the match's spots. `share` picks which.
Solid wallAcrossASpot(const Execution& execution, double share);

/// A server that differs from the recording in one way.
struct PlantedFault {
    Match recorded;
    Match servers;
    Rules serversRules;
    Tick late = 0;
    Diagnosis truth;

    /// By its kind and subject, whatever number or place is fitted.
    bool isNamedBy(const Diagnosis& diagnosis) const;
};

/// Draws faults of that kind until one changes what some team sees. Nothing if none does.
std::optional<PlantedFault> plantFault(const Match& match, DiagnosisKind kind, std::uint64_t seed);

} // namespace sightline
