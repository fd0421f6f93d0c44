#include "core/world/sight/check_interval.h"

#include "core/foundation/math/vec.h"

namespace sightline {

Tick checkInterval(double distance, const SpottingRules& rules, const Clock& clock)
{
    const std::vector<IntervalRow>& rows = rules.intervals;
    // Counted, since a search would end at a place that the processor cannot foresee.
    const auto far = rows.begin()
        + std::ranges::count_if(rows, [&](const IntervalRow& row) { return !atMost(distance, row.distance); });
    double seconds = far == rows.end() ? rows.back().seconds : far->seconds;
    if (rules.intervalShape == IntervalShape::Linear && far != rows.begin() && far != rows.end()) {
        const IntervalRow& near = *(far - 1);
        seconds = near.seconds
            + (far->seconds - near.seconds) * (distance - near.distance) / (far->distance - near.distance);
    }
    return std::max(1, clock.ticks(seconds));
}

} // namespace sightline
