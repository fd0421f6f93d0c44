#pragma once

#include "core/data/match/match.h"

#include <functional>
#include <map>

namespace sightline {

/// Is handed a settled match whose poses, input events and claims are then dropped, so that a reader need not hold them
/// all.
using Overflow = std::function<void(Match&)>;

/// A match as a reader fills it.
class Intake {
public:
    /// Without an overflow, the match keeps everything.
    explicit Intake(Overflow overflow = {})
        : m_overflow(std::move(overflow))
    {
    }

    Match& match() { return m_match; }
    void add(UnitIndex unit, PoseSample sample, JsonText extra = {});
    void add(InputEvent inputEvent);
    void add(Claim claim);
    /// With an overflow the match is on its way into a replay, so terrain past that limit is refused as it comes.
    void checkTerrain();

    /// Ends the match at `statedEnd`, or else on its last record.
    Match finish(std::optional<Tick> statedEnd = {});

private:
    void noteClash(UnitIndex unit, const PoseSample& earlier, const PoseSample& later);
    void hold(std::size_t bytes);

    Overflow m_overflow;
    Match m_match;
    std::size_t m_held = 0;
    std::size_t m_tilesCounted = 0;
    std::size_t m_samples = 0;
    Tick m_last = 0;
    std::map<UnitIndex, int> m_clashes;
};

[[noreturn]] void refuseLargeMap();

/// Drops the poses, input events and claims.
void clearTimedRecords(Match& match);

} // namespace sightline
