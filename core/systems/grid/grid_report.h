#pragma once

#include "core/engine/simulation.h"
#include "core/systems/grid/senses.h"

namespace sightline {

/// One observer and one target under grid sight, with the working.
struct GridReport {
    GridObserver gridObserver;
    GridTarget gridTarget;
    double distance = 0; ///< Between the centres of their cells.
    Visibility visibility = Visibility::Hidden; ///< From this observer alone, but for a teammate's sonar.
    Sense sense = Sense::Sight;
    Reason reason = Reason::TooFar;
    TableBy<Sense, CellView> views;
    UnitIndex sonarBy = kNoUnit; ///< For a submerged target: the first member whose sonar has it.
    SightLine line; ///< The cell's own ray, under the sense that decides.

    bool inRange(Sense asked) const { return atMost(distance, gridObserver.range(asked)); }
    Outcome outcome() const
    {
        return visibility == Visibility::Spotted ? Outcome::Passed
            : reason == Reason::Unknown          ? Outcome::Unknown
                                                 : Outcome::Failed;
    }
};

/// Nothing under ray spotting, or where either unit cannot take part.
std::optional<GridReport> gridReportAt(
    const MatchContext& context, const TickState& moment, UnitIndex observer, UnitIndex target);

/// Whether a team's air sight takes in a shell or an explosion at that place.
bool isInAirSight(const MatchContext& context, const TickState& moment, TeamIndex team, const Vec3& place);

struct Term;
std::string gridSummary(const GridReport& report, const MatchContext& context, UnitIndex observer);
std::vector<Term> gridTerms(const GridReport& report, const MatchContext& context);

} // namespace sightline
