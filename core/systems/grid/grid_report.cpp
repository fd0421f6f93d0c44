#include "core/systems/grid/grid_report.h"

#include "core/tools/explain/explain.h"
#include "core/world/words/phrases.h"

namespace sightline {
namespace {

UnitIndex sonarHolder(
    const MatchContext& context, const TickState& moment, TeamIndex team, const GridTarget& gridTarget)
{
    for (const UnitIndex member : context.teams.members[team]) {
        if (!moment.unitStates[member].canCheck() || !context.unitStats[member].sonarRange)
            continue;
        const GridObserver gridObserver(moment.actor(context, member), *context.grid, moment.surroundings(context));
        if (senseCell(Sense::Sonar, gridObserver, gridTarget.surface, *context.grid, moment.surroundings(context))
                .outcome
            == Outcome::Passed)
            return member;
    }
    return kNoUnit;
}

std::string blockWords(const GridReport& report, Sense sense, const MatchContext& context)
{
    const CellView& view = report.views[sense];
    const std::string where = metres(view.obstacle->share * report.distance);
    const int own = context.grid->levelOf(report.gridObserver.eye.ground);
    if (view.level && view.obstacle->share == 1)
        return fmt::format("its cell is on level {}, above the observer's {}", *view.level, own);
    if (view.level)
        return fmt::format("ground of level {}, above the observer's {}, lies between at {}", *view.level, own, where);
    const std::string what = obstacleWords(*view.obstacle, context.match->map);
    if (sense == Sense::Sight && context.rules->sight == SightModel::Terrace)
        return fmt::format("{} lies between at {}", what, where);
    return fmt::format(
        "{} {} the ray to its cell at {}", what, view.outcome == Outcome::Unknown ? "may block" : "blocks", where);
}

std::string senseWords(const GridReport& report, Sense sense, const MatchContext& context)
{
    const double range = report.gridObserver.range(sense);
    if (range == GridObserver::kAnyRange && !report.views[sense].obstacle)
        return "the recording lacks the view range";
    if (!report.inRange(sense))
        return fmt::format("its cell is {} beyond the {} range of {}", metres(report.distance - range),
            sense == Sense::Sight ? "view" : nameOf(sense), metres(range));
    if (report.views[sense].obstacle)
        return blockWords(report, sense, context);
    if (sense == Sense::Air)
        return fmt::format("{}, within air sight of {}",
            report.gridTarget.airborne ? "it is in the air" : "it has just fired", metres(range));
    if (sense == Sense::Sonar || (sense == Sense::Sight && context.rules->sight == SightModel::Circle))
        return fmt::format("its cell is within the circle of {}", metres(range));
    if (sense == Sense::Sight && context.rules->sight == SightModel::Terrace)
        return fmt::format("its cell is within {}, on no higher level, with nothing between", metres(range));
    return fmt::format("its cell is within {}, and the ray to it clears the ground", metres(range));
}

} // namespace

std::optional<GridReport> gridReportAt(
    const MatchContext& context, const TickState& moment, UnitIndex observer, UnitIndex target)
{
    if (!context.grid || !moment.unitStates[observer].canBeChecked() || !moment.unitStates[target].canBeChecked())
        return std::nullopt;
    const Grid& grid = *context.grid;
    const Surroundings surroundings = moment.surroundings(context);
    GridReport report;
    report.gridObserver = GridObserver(moment.actor(context, observer), grid, surroundings);
    report.gridTarget = GridTarget(moment.actor(context, target), grid, surroundings, context.clock());
    report.distance = grid.distanceBetween(report.gridObserver.eye.cell, report.gridTarget.surface.cell);
    for (const Sense sense : allOf<Sense>())
        report.views[sense] = senseCell(sense, report.gridObserver, report.gridTarget.surface, grid, surroundings);
    const auto own = [&](Sense sense) { return report.views[sense].outcome; };
    std::tie(report.visibility, report.sense) = report.gridTarget.visibilityFrom(own);
    if (report.gridTarget.submerged)
        report.sonarBy = sonarHolder(context, moment, context.teams.ofUnit[observer], report.gridTarget);
    if (report.sonarBy != kNoUnit) {
        const auto helped = report.gridTarget.visibilityFrom(
            [&](Sense sense) { return sense == Sense::Sonar ? Outcome::Passed : own(sense); });
        if (helped.first != Visibility::Contact)
            std::tie(report.visibility, report.sense) = helped;
    }

    const bool sightInDoubt = report.visibility == Visibility::Unknown && report.sense != Sense::Radar;
    report.reason = report.visibility == Visibility::Spotted ? Reason::Seen
        : sightInDoubt                                       ? Reason::Unknown
        : report.inRange(Sense::Sight)                       ? Reason::Blocked
                                                             : Reason::TooFar;
    const Sense shown
        = report.visibility == Visibility::Spotted || !report.inRange(Sense::Sight) ? report.sense : Sense::Sight;
    const CellView& view = report.views[shown];
    report.line.ray = grid.rayBetween(report.gridObserver.eye, report.gridTarget.surface);
    (view.outcome == Outcome::Unknown ? report.line.doubt : report.line.blocker) = view.obstacle;
    return report;
}

bool isInAirSight(const MatchContext& context, const TickState& moment, TeamIndex team, const Vec3& place)
{
    return context.grid && std::ranges::any_of(context.teams.members[team], [&](UnitIndex member) {
        const Surroundings surroundings = moment.surroundings(context);
        return moment.unitStates[member].canCheck()
            && senseCell(Sense::Air, GridObserver(moment.actor(context, member), *context.grid, surroundings),
                   {context.grid->cellAt(place)}, *context.grid, surroundings)
                   .outcome
            == Outcome::Passed;
    });
}

std::string gridSummary(const GridReport& report, const MatchContext& context, UnitIndex observer)
{
    const std::string who = fmt::format("{} at {}", context.label(observer), metres(report.distance));
    if (report.visibility == Visibility::Spotted)
        return fmt::format("Spotted by {}: {}{}", who, senseWords(report, report.sense, context),
            report.sonarBy != kNoUnit
                ? fmt::format("; it is submerged, but the sonar of {} has it", context.label(report.sonarBy))
                : "");
    if (report.reason == Reason::Unknown)
        return fmt::format("Cannot tell for {}: {}", who, senseWords(report, report.sense, context));
    const std::string why = report.gridTarget.submerged && report.views[Sense::Sight].outcome != Outcome::Failed
        ? "it is submerged, and no sonar of that team reaches it"
        : senseWords(report, Sense::Sight, context);
    if (report.visibility == Visibility::Contact)
        return fmt::format("A {} contact for {}, but not spotted: {}", nameOf(report.sense), who, why);
    return fmt::format("Not spotted by {}: {}", who, why);
}

std::vector<Term> gridTerms(const GridReport& report, const MatchContext& context)
{
    const auto cellWords = [](const Cell& cell) { return fmt::format("{}, {}", cell.column, cell.row); };
    const GridTarget& gridTarget = report.gridTarget;
    const char* const stance = gridTarget.submerged ? "; the target is submerged"
        : gridTarget.inWater                        ? "; the target is in the water"
        : gridTarget.airborne                       ? "; the target is in the air"
                                                    : "";
    std::vector<Term> terms{{"model", std::string(nameOf(context.rules->sight)),
                                fmt::format("on cells of {}", metres(context.grid->side()))},
        {"observer's cell", cellWords(report.gridObserver.eye.cell),
            fmt::format("its eye is at a height of {:.1f} m", report.gridObserver.eye.height)},
        {"target's cell", cellWords(gridTarget.surface.cell),
            fmt::format("at a height of {:.1f} m{}", gridTarget.surface.height, stance)},
        {"distance", metres(report.distance), "between their centres, on the level", false, true}};
    for (const Sense sense : allOf<Sense>()) {
        if (report.gridObserver.range(sense) < 0)
            continue;
        const Outcome outcome = report.views[sense].outcome;
        const char* const closed = sense == Sense::Air ? "only for what flies or has just fired"
            : sense == Sense::Radar                    ? "it misses what is submerged"
                                                       : "only for what is in the water";
        terms.push_back({sense == Sense::Air ? "air sight" : std::string(nameOf(sense)),
            !gridTarget.isOpenTo(sense)       ? "–"
                : outcome == Outcome::Passed  ? "yes"
                : outcome == Outcome::Unknown ? "unknown"
                                              : "no",
            gridTarget.isOpenTo(sense) ? senseWords(report, sense, context) : closed});
    }
    return terms;
}

} // namespace sightline
