#pragma once

#include "core/world/knowledge/timed.h"
#include "core/world/sight/verdict.h"

namespace sightline {

/// What one sense knows of a pair as it comes to check it.
struct SenseMemory {
    static constexpr Tick kNotYet = -1;
    static constexpr Tick kUnknown = -2;

    Outcome outcome = Outcome::Failed; ///< Of its last check.
    Tick checked = kNotYet;
    Tick detected = kNotYet; ///< The last tick on which it did.

    void take(Tick tick, Outcome now)
    {
        outcome = now;
        checked = tick;
        detected = now == Outcome::Passed ? tick : now == Outcome::Unknown ? kUnknown : detected;
    }
};

/// Every check of every sense. They fall at even steps and seldom change, so they are kept as runs.
class SenseLog {
public:
    struct Run {
        Tick tick = 0;
        Tick last = 0;
        Tick step = 1;
        Outcome value = Outcome::Failed;
        bool first = false;
    };

    SenseLog(std::size_t units, std::size_t senses)
        : m_units(units)
        , m_senses(senses)
        , m_runs(units * units * senses)
    {
    }

    void add(Tick tick, const SenseCheck& check);

    std::span<const Run> runs(UnitIndex observer, UnitIndex target, std::size_t sense) const
    {
        return m_runs[(observer * m_units + target) * m_senses + sense];
    }

    /// The latest check at or before `tick`.
    std::optional<Timed<Outcome>> latest(UnitIndex observer, UnitIndex target, std::size_t sense, Tick tick) const;

    /// As a check on that tick finds it.
    SenseMemory memoryBefore(UnitIndex observer, UnitIndex target, std::size_t sense, Tick tick) const;

private:
    std::size_t m_units;
    std::size_t m_senses;
    std::vector<std::vector<Run>> m_runs;
};

} // namespace sightline
