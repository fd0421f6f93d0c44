#include "core/systems/grid/grid_report.h"

namespace sightline {
namespace {

UnitIndex sonarHolder(const Pairing& pair, const Grid& grid, const Site& surface)
{
    const Teams& teams = *pair.now.teams;
    for (const UnitIndex member : teams.members[teams.ofUnit[pair.observerIndex]]) {
        const Actor holder = member == pair.observerIndex ? pair.observer : pair.now.actor(pair.context, member);
        if (holder.state.canCheck() && holder.stats.sonarRange
            && senseCell(Sense::Sonar, GridObserver(holder, grid, pair.surroundings), surface, grid, pair.surroundings)
                    .outcome
                == Outcome::Passed)
            return member;
    }
    return kNoUnit;
}

} // namespace

GridReport gridReportOf(const Pairing& pair, const Grid& grid)
{
    GridReport report;
    report.observer = GridObserver(pair.observer, grid, pair.surroundings);
    report.target = GridTarget(pair.target, grid, pair.surroundings, pair.context.clock());
    report.distance = grid.distanceBetween(report.observer.eye.cell, report.target.surface.cell);
    for (const Sense sense : allOf<Sense>())
        report.views[sense] = senseCell(sense, report.observer, report.target.surface, grid, pair.surroundings);

    const auto own = [&](Sense sense) { return report.views[sense].outcome; };
    std::tie(report.visibility, report.sense) = report.target.visibilityFrom(own);
    if (report.target.submerged)
        report.sonarBy = sonarHolder(pair, grid, report.target.surface);
    if (report.sonarBy != kNoUnit) {
        const auto helped = report.target.visibilityFrom(
            [&](Sense sense) { return sense == Sense::Sonar ? Outcome::Passed : own(sense); });
        if (helped.first != Visibility::Contact)
            std::tie(report.visibility, report.sense) = helped;
    }

    if (report.visibility == Visibility::Spotted)
        report.reason = Reason::Seen;
    else if (report.visibility == Visibility::Unknown && report.sense != Sense::Radar)
        report.reason = Reason::Unknown;
    else
        report.reason = report.inRange(Sense::Sight) ? Reason::Blocked : Reason::TooFar;

    const CellView& view
        = report.views[report.visibility == Visibility::Spotted || !report.inRange(Sense::Sight) ? report.sense
                                                                                                 : Sense::Sight];
    report.line.ray = grid.rayBetween(report.observer.eye, report.target.surface);
    (view.outcome == Outcome::Unknown ? report.line.doubt : report.line.blocker) = view.obstacle;
    return report;
}

} // namespace sightline
