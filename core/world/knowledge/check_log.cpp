#include "core/world/knowledge/check_log.h"

#include <utility>

namespace sightline {

void CheckLog::sortByTarget(std::size_t units)
{
    if (m_checks.empty())
        return;
    std::vector<std::uint32_t> places(units);
    for (const Logged& check : m_checks)
        ++places[check.target];
    std::uint32_t first = 0;
    for (UnitIndex target = 0; target < units; ++target) {
        if (places[target] > 0)
            m_runs.push_back({target, first});
        first += std::exchange(places[target], first);
    }
    m_sorted.resize(first);
    for (const Logged& check : std::exchange(m_checks, {}))
        m_sorted[places[check.target]++] = {check.tick, check.value};
}

std::span<const Timed<Outcome>> CheckLog::of(UnitIndex target) const
{
    const auto run = std::ranges::lower_bound(m_runs, target, {}, &Run::target);
    if (run == m_runs.end() || run->target != target)
        return {};
    const std::size_t end = run + 1 == m_runs.end() ? m_sorted.size() : (run + 1)->first;
    return std::span(m_sorted).subspan(run->first, end - run->first);
}

} // namespace sightline
