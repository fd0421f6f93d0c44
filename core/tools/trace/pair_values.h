#pragma once

#include "core/tools/explain/what_if.h"

namespace sightline {

/// The numbers of one pair's explanation on one tick, without its words.
struct PairValues {
    Tick tick = 0;
    std::optional<bool> spotted = {}; ///< Nothing where it cannot be known, and while the two are allies.
    std::optional<double> distance = {};
    bool blocked = false;
    std::vector<Figure> figures = {};
    std::optional<Meter> meter = {};

    /// The first figure that is drawn so; null if there is none.
    const Figure* plotted(Plot plot) const;
};

PairValues pairValuesAt(const Execution& execution, const TickState& now, UnitIndex observer, UnitIndex target);

/// On those ticks of the range that are multiples of `stride`.
std::vector<PairValues> pairValuesOver(const Execution& execution, UnitIndex observer, UnitIndex target,
    const TickRange& range, Tick stride = 1, const Progress& progress = {});

/// The nearest tick, after `from` for a `way` of 1 and before it for −1, whose verdict differs from the tick before.
/// With no observer, it is the verdict of the target's enemies.
std::optional<Tick> changeOfVerdict(
    const Execution& execution, const Question& from, int way, const Progress& progress = {});

Json toJson(const PairValues& values, const Clock& clock);

} // namespace sightline
