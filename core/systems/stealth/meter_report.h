#pragma once

#include "core/engine/execution.h"

namespace sightline {

struct Term;

/// One meter on one tick, with the working.
struct MeterReport {
    UnitIndex guard = kNoUnit;
    UnitIndex target = kNoUnit;
    Mind mind = Mind::Guard;
    Meter meter;
    std::optional<Glimpse> glimpse; ///< A guard's, where both have a position.
    /// The state that comes next if all stays as it is, and the seconds until then.
    std::optional<std::pair<Alert, double>> next;
    /// The points on the meter since it was last empty, by where they came from; what it has lost is negative.
    std::vector<std::pair<std::string, double>> sources;
    std::vector<Term> terms;
    std::string summary;
};

/// Nothing for an observer with no mind.
std::optional<MeterReport> meterReportAt(
    const Execution& execution, const Snapshot& snapshot, UnitIndex guard, UnitIndex target);

/// The enemy whose meter for the target is highest, or else the nearest that has one; kNoUnit if none has.
UnitIndex wariestGuard(const Execution& execution, const Snapshot& snapshot, UnitIndex target);

} // namespace sightline
