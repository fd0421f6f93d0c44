#pragma once

#include "core/systems/stealth/glimpse.h"
#include "core/systems/system.h"

namespace sightline {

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

/// In the sandbox, the meter keeps its recorded value and gains as the altered pair would.
MeterReport meterReportOf(const Pairing& pair, const History& history, bool altered = false);

} // namespace sightline
