#pragma once

#include "core/systems/senses/sensing.h"

/// The three steps in which senses play a tick.
namespace sightline {

/// When each sense checks each pair. It depends on no verdict.
class SenseSchedule {
public:
    void advance(const TickState& now, const MatchContext& context, std::vector<SenseCheck>& checks);

private:
    struct Slot {
        Tick due = kNever; ///< kNever while the pair cannot be checked.
        Tick last = SenseMemory::kNotYet;
    };

    void restart(const TickState& now, const MatchContext& context);

    std::vector<std::vector<Slot>> m_rows; ///< By observer; then by target, then by sense.
    std::vector<TeamIndex> m_teams;
    Tick m_earliest = 0;
};

/// Decides the checks that need no memory and fill no meter.
void prepareSenses(const TickState& now, const MatchContext& context, std::vector<SenseCheck>& checks);

/// What each sense last made of each pair.
class SenseMemories {
public:
    /// Decides the other checks, and adds the guards' gains.
    void advance(const TickState& now, const MatchContext& context, TickVerdicts& verdicts);

private:
    std::vector<std::vector<SenseMemory>> m_rows;
};

/// Of all senses together, under the built-in cap.
inline double cappedGain(double sum, const Rules& rules)
{
    return std::clamp(std::isnan(sum) ? 0 : sum, 0.0, rules.stealth.maxGain);
}

} // namespace sightline
