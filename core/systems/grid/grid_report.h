#pragma once

#include "core/systems/grid/senses.h"
#include "core/systems/system.h"

namespace sightline {

/// One observer and one target under grid sight, with the working.
struct GridReport {
    GridObserver observer;
    GridTarget target;
    double distance = 0; ///< Between the centres of their cells.
    Visibility visibility = Visibility::Hidden; ///< From this observer alone, but for a teammate's sonar.
    Sense sense = Sense::Sight;
    Reason reason = Reason::TooFar;
    TableBy<Sense, CellView> views;
    UnitIndex sonarBy = kNoUnit; ///< For a submerged target: the first member whose sonar has it.
    SightLine line; ///< The cell's own ray, under the sense that decides.

    bool inRange(Sense asked) const { return atMost(distance, observer.range(asked)); }
    Outcome outcome() const
    {
        return visibility == Visibility::Spotted ? Outcome::Passed
            : reason == Reason::Unknown          ? Outcome::Unknown
                                                 : Outcome::Failed;
    }
};

GridReport gridReportOf(const Pairing& pair, const Grid& grid);

} // namespace sightline
