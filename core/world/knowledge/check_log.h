#pragma once

#include "core/world/knowledge/timed.h"
#include "core/world/sight/verdict.h"

#include <vector>

namespace sightline {

/// One observer's checks. They are logged as they come and sorted once, since a list for each pair would scatter the
/// writes of a large match over all of its memory.
class CheckLog {
public:
    void add(Tick tick, UnitIndex target, Outcome outcome)
    {
        m_checks.push_back({{tick, outcome}, static_cast<std::uint16_t>(target)});
    }

    /// After the last has been added.
    void sortByTarget(std::size_t units);

    /// Once sorted.
    std::span<const Timed<Outcome>> of(UnitIndex target) const;

private:
    /// Its own member fits in the padding of its base.
    struct Logged : Timed<Outcome> {
        std::uint16_t target = 0;
    };
    struct Run {
        UnitIndex target = 0;
        std::uint32_t first = 0;
    };

    std::vector<Logged> m_checks;
    std::vector<Timed<Outcome>> m_sorted;
    std::vector<Run> m_runs;
};

} // namespace sightline
