#pragma once

#include "core/foundation/math/vec.h"

#include <cstdint>
#include <vector>

namespace sightline {

/// Where each of a world's tiles or sectors lies. A streamed world adds neighbours one after another, so a box round
/// each run of them spares a search all that it has left behind.
class AreaIndex {
public:
    void add(const Bounds& area)
    {
        if (m_areas.size() % kRun == 0)
            m_runs.emplace_back();
        m_runs.back().add(area);
        m_areas.push_back(area);
    }

    /// Calls `visit(index)` in order for each that is not beside the ray, until it returns true. Says whether it did.
    bool search(const Segment& ray, const auto& visit) const
    {
        for (std::uint32_t run = 0; run < m_runs.size(); ++run) {
            if (m_runs[run].isBeside(ray))
                continue;
            for (std::uint32_t index = run * kRun; index < m_areas.size() && index < (run + 1) * kRun; ++index) {
                if (!m_areas[index].isBeside(ray) && visit(index))
                    return true;
            }
        }
        return false;
    }

private:
    static constexpr std::uint32_t kRun = 8;

    std::vector<Bounds> m_areas;
    std::vector<Bounds> m_runs;
};

} // namespace sightline
