#include "core/systems/grid/grid_report.h"

#include "core/tools/explain/explain.h"
#include "core/world/words/phrases.h"

namespace sightline {
namespace {

UnitIndex sonarHolder(const Stage& stage, const Moment& moment, TeamIndex team, const Quarry& quarry)
{
    for (const UnitIndex member : stage.teams.members[team]) {
        if (!moment.conditions[member].canCheck() || !stage.profiles[member].sonarRange)
            continue;
        const Watcher watcher(moment.actor(stage, member), *stage.grid, moment.surroundings(stage));
        if (senseCell(Sense::Sonar, watcher, quarry.surface, *stage.grid, moment.surroundings(stage)).outcome
            == Outcome::Passed)
            return member;
    }
    return kNoUnit;
}

std::string blockWords(const GridReport& report, Sense sense, const Stage& stage)
{
    const CellView& view = report.views[sense];
    const std::string where = metres(view.obstacle->share * report.distance);
    const int own = stage.grid->levelOf(report.watcher.eye.ground);
    if (view.level && view.obstacle->share == 1)
        return fmt::format("its cell is on level {}, above the observer's {}", *view.level, own);
    if (view.level)
        return fmt::format("ground of level {}, above the observer's {}, lies between at {}", *view.level, own, where);
    const std::string what = obstacleWords(*view.obstacle, stage.match->map);
    if (sense == Sense::Sight && stage.rules->sight == SightModel::Terrace)
        return fmt::format("{} lies between at {}", what, where);
    return fmt::format(
        "{} {} the ray to its cell at {}", what, view.outcome == Outcome::Unknown ? "may block" : "blocks", where);
}

std::string senseWords(const GridReport& report, Sense sense, const Stage& stage)
{
    const double range = report.watcher.range(sense);
    if (range == Watcher::kAnyRange && !report.views[sense].obstacle)
        return "the recording lacks the view range";
    if (!report.inRange(sense))
        return fmt::format("its cell is {} beyond the {} range of {}", metres(report.distance - range),
            sense == Sense::Sight ? "view" : nameOf(sense), metres(range));
    if (report.views[sense].obstacle)
        return blockWords(report, sense, stage);
    if (sense == Sense::Air)
        return fmt::format("{}, within air sight of {}",
            report.quarry.airborne ? "it is in the air" : "it has just fired", metres(range));
    if (sense == Sense::Sonar || (sense == Sense::Sight && stage.rules->sight == SightModel::Circle))
        return fmt::format("its cell is within the circle of {}", metres(range));
    if (sense == Sense::Sight && stage.rules->sight == SightModel::Terrace)
        return fmt::format("its cell is within {}, on no higher level, with nothing between", metres(range));
    return fmt::format("its cell is within {}, and the ray to it clears the ground", metres(range));
}

} // namespace

std::optional<GridReport> gridReportAt(const Stage& stage, const Moment& moment, UnitIndex observer, UnitIndex target)
{
    if (!stage.grid || !moment.conditions[observer].canBeChecked() || !moment.conditions[target].canBeChecked())
        return std::nullopt;
    const Grid& grid = *stage.grid;
    const Surroundings surroundings = moment.surroundings(stage);
    GridReport report;
    report.watcher = Watcher(moment.actor(stage, observer), grid, surroundings);
    report.quarry = Quarry(moment.actor(stage, target), grid, surroundings, stage.clock());
    report.distance = grid.distanceBetween(report.watcher.eye.cell, report.quarry.surface.cell);
    for (const Sense sense : allOf<Sense>())
        report.views[sense] = senseCell(sense, report.watcher, report.quarry.surface, grid, surroundings);
    const auto own = [&](Sense sense) { return report.views[sense].outcome; };
    std::tie(report.visibility, report.sense) = report.quarry.visibilityFrom(own);
    if (report.quarry.submerged)
        report.sonarBy = sonarHolder(stage, moment, stage.teams.ofUnit[observer], report.quarry);
    if (report.sonarBy != kNoUnit) {
        const auto helped = report.quarry.visibilityFrom(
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
    report.line.ray = grid.rayBetween(report.watcher.eye, report.quarry.surface);
    (view.outcome == Outcome::Unknown ? report.line.doubt : report.line.blocker) = view.obstacle;
    return report;
}

bool isInAirSight(const Stage& stage, const Moment& moment, TeamIndex team, const Vec3& place)
{
    return stage.grid && std::ranges::any_of(stage.teams.members[team], [&](UnitIndex member) {
        const Surroundings surroundings = moment.surroundings(stage);
        return moment.conditions[member].canCheck()
            && senseCell(Sense::Air, Watcher(moment.actor(stage, member), *stage.grid, surroundings),
                   {stage.grid->cellAt(place)}, *stage.grid, surroundings)
                   .outcome
            == Outcome::Passed;
    });
}

std::string gridSummary(const GridReport& report, const Stage& stage, UnitIndex observer)
{
    const std::string who = fmt::format("{} at {}", stage.label(observer), metres(report.distance));
    if (report.visibility == Visibility::Spotted)
        return fmt::format("Spotted by {}: {}{}", who, senseWords(report, report.sense, stage),
            report.sonarBy != kNoUnit
                ? fmt::format("; it is submerged, but the sonar of {} has it", stage.label(report.sonarBy))
                : "");
    if (report.reason == Reason::Unknown)
        return fmt::format("Cannot tell for {}: {}", who, senseWords(report, report.sense, stage));
    const std::string why = report.quarry.submerged && report.views[Sense::Sight].outcome != Outcome::Failed
        ? "it is submerged, and no sonar of that team reaches it"
        : senseWords(report, Sense::Sight, stage);
    if (report.visibility == Visibility::Contact)
        return fmt::format("A {} contact for {}, but not spotted: {}", nameOf(report.sense), who, why);
    return fmt::format("Not spotted by {}: {}", who, why);
}

std::vector<Term> gridTerms(const GridReport& report, const Stage& stage)
{
    const auto cellWords = [](const Cell& cell) { return fmt::format("{}, {}", cell.column, cell.row); };
    const Quarry& quarry = report.quarry;
    const char* const stance = quarry.submerged ? "; the target is submerged"
        : quarry.inWater                        ? "; the target is in the water"
        : quarry.airborne                       ? "; the target is in the air"
                                                : "";
    std::vector<Term> terms{
        {"model", std::string(nameOf(stage.rules->sight)), fmt::format("on cells of {}", metres(stage.grid->side()))},
        {"observer's cell", cellWords(report.watcher.eye.cell),
            fmt::format("its eye is at a height of {:.1f} m", report.watcher.eye.height)},
        {"target's cell", cellWords(quarry.surface.cell),
            fmt::format("at a height of {:.1f} m{}", quarry.surface.height, stance)},
        {"distance", metres(report.distance), "between their centres, on the level", false, true}};
    for (const Sense sense : allOf<Sense>()) {
        if (report.watcher.range(sense) < 0)
            continue;
        const Outcome outcome = report.views[sense].outcome;
        const char* const closed = sense == Sense::Air ? "only for what flies or has just fired"
            : sense == Sense::Radar                    ? "it misses what is submerged"
                                                       : "only for what is in the water";
        terms.push_back({sense == Sense::Air ? "air sight" : std::string(nameOf(sense)),
            !quarry.isOpenTo(sense)           ? "–"
                : outcome == Outcome::Passed  ? "yes"
                : outcome == Outcome::Unknown ? "unknown"
                                              : "no",
            quarry.isOpenTo(sense) ? senseWords(report, sense, stage) : closed});
    }
    return terms;
}

} // namespace sightline
