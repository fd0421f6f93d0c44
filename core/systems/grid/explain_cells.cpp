#include "core/systems/grid/explain_cells.h"

#include "core/world/words/phrases.h"

#include <numbers>

namespace sightline {
namespace {

class CellWords {
public:
    CellWords(const GridReport& report, const Grid& grid, const MatchContext& context)
        : m_report(report)
        , m_grid(grid)
        , m_context(context)
    {
    }

    std::string summary(UnitIndex observer) const
    {
        const std::string who = fmt::format("{} at {}", m_context.label(observer), metres(m_report.distance));
        if (m_report.visibility == Visibility::Spotted)
            return fmt::format("Spotted by {}: {}{}", who, ofSense(m_report.sense),
                m_report.sonarBy != kNoUnit
                    ? fmt::format("; it is submerged, but the sonar of {} has it", m_context.label(m_report.sonarBy))
                    : "");
        if (m_report.reason == Reason::Unknown)
            return fmt::format("Cannot tell for {}: {}", who, ofSense(m_report.sense));
        const std::string why = m_report.target.submerged && m_report.views[Sense::Sight].outcome != Outcome::Failed
            ? "it is submerged, and no sonar of that team reaches it"
            : ofSense(Sense::Sight);
        if (m_report.visibility == Visibility::Contact)
            return fmt::format("A {} contact for {}, but not spotted: {}", nameOf(m_report.sense), who, why);
        return fmt::format("Not spotted by {}: {}", who, why);
    }

    std::vector<Term> terms() const
    {
        const auto cellWords = [](const Cell& cell) { return fmt::format("{}, {}", cell.column, cell.row); };
        const GridTarget& target = m_report.target;
        const char* const stance = target.submerged ? "; the target is submerged"
            : target.inWater                        ? "; the target is in the water"
            : target.airborne                       ? "; the target is in the air"
                                                    : "";
        std::vector<Term> terms{
            {"model", std::string(nameOf(m_grid.model())), fmt::format("on cells of {}", metres(m_grid.side()))},
            {"observer's cell", cellWords(m_report.observer.eye.cell),
                fmt::format("its eye is at a height of {:.1f} m", m_report.observer.eye.height)},
            {"target's cell", cellWords(target.surface.cell),
                fmt::format("at a height of {:.1f} m{}", target.surface.height, stance)},
            {"distance", metres(m_report.distance), "between their centres, on the level", false, true}};
        for (const Sense sense : allOf<Sense>()) {
            if (m_report.observer.range(sense) < 0)
                continue;
            constexpr std::array kAnswers{"no", "unknown", "yes"};
            constexpr std::array kLimits{"", "only for what flies or has just fired", "it misses what is submerged",
                "only for what is in the water"};
            const bool open = target.isOpenTo(sense);
            terms.push_back({sense == Sense::Air ? "air sight" : std::string(nameOf(sense)),
                open ? kAnswers[rankOf(m_report.views[sense].outcome)] : "–",
                open ? ofSense(sense) : kLimits[static_cast<std::size_t>(sense)]});
        }
        return terms;
    }

private:
    bool sightIs(GridModel model, Sense sense) const { return sense == Sense::Sight && m_grid.model() == model; }

    std::string ofObstacle(Sense sense) const
    {
        const CellView& view = m_report.views[sense];
        const std::string where = metres(view.obstacle->share * m_report.distance);
        const int own = m_grid.levelOf(m_report.observer.eye.ground);
        if (view.level && view.obstacle->share == 1)
            return fmt::format("its cell is on level {}, above the observer's {}", *view.level, own);
        if (view.level)
            return fmt::format(
                "ground of level {}, above the observer's {}, lies between at {}", *view.level, own, where);
        const std::string what = obstacleWords(*view.obstacle, m_context.match->map);
        if (sightIs(GridModel::Terrace, sense))
            return fmt::format("{} lies between at {}", what, where);
        return fmt::format(
            "{} {} the ray to its cell at {}", what, view.outcome == Outcome::Unknown ? "may block" : "blocks", where);
    }

    std::string ofSense(Sense sense) const
    {
        const double range = m_report.observer.range(sense);
        if (range == GridObserver::kAnyRange && !m_report.views[sense].obstacle)
            return "the recording lacks the view range";
        if (!m_report.inRange(sense))
            return fmt::format("its cell is {} beyond the {} range of {}", metres(m_report.distance - range),
                sense == Sense::Sight ? "view" : nameOf(sense), metres(range));
        if (m_report.views[sense].obstacle)
            return ofObstacle(sense);
        if (sense == Sense::Air)
            return fmt::format("{}, within air sight of {}",
                m_report.target.airborne ? "it is in the air" : "it has just fired", metres(range));
        if (sense == Sense::Sonar || sightIs(GridModel::Circle, sense))
            return fmt::format("its cell is within the circle of {}", metres(range));
        if (sightIs(GridModel::Terrace, sense))
            return fmt::format("its cell is within {}, on no higher level, with nothing between", metres(range));
        return fmt::format("its cell is within {}, and the ray to it clears the ground", metres(range));
    }

    const GridReport& m_report;
    const Grid& m_grid;
    const MatchContext& m_context;
};

void markCells(const GridReport& report, const Grid& grid, Markers& markers)
{
    for (const Site& site : {report.observer.eye, report.target.surface}) {
        const auto corner = [&](int index) {
            return grid.centerOf(site.cell, site.ground)
                + directionOf(45 + 90 * index) * (grid.side() / std::numbers::sqrt2);
        };
        for (int side = 0; side < 4; ++side)
            markers.lines.push_back({{corner(side), corner(side + 1)}, {.width = 1.4}});
    }
    constexpr std::array kDashes{Dash::Solid, Dash::Dotted, Dash::Dashed, Dash::DashDot};
    for (const Sense sense : allOf<Sense>()) {
        const double range = report.observer.range(sense);
        if (range > 0 && range != GridObserver::kAnyRange
            && (sense != Sense::Air || range != report.observer.range(Sense::Sight)))
            markers.rings.push_back({grid.centerOf(report.observer.eye.cell), range,
                {sense == Sense::Sight ? Tone::Spotted : Tone::Text, 1, kDashes[static_cast<std::size_t>(sense)]},
                fmt::format("{} {}", nameOf(sense), metres(range))});
    }
}

/// Grid sight has no camouflage, so that field stays null.
Json cellsJson(const GridReport& report, GridModel model)
{
    const auto rangeOf = [&](Sense sense) {
        const double range = report.observer.range(sense);
        return range < 0 || range == GridObserver::kAnyRange ? Json() : Json(range);
    };
    const auto cellOf = [](const Site& site) { return Json{site.cell.column, site.cell.row}; };
    return {{"viewRange", rangeOf(Sense::Sight)},
        {"spottingDistance", rangeOf(report.sense == Sense::Air ? Sense::Air : Sense::Sight)},
        {"neededViewRange", report.distance},
        {"grid",
            {{"model", nameOf(model)}, {"state", nameOf(report.visibility)}, {"sense", nameOf(report.sense)},
                {"observerCell", cellOf(report.observer.eye)}, {"targetCell", cellOf(report.target.surface)},
                {"airborne", report.target.airborne}, {"justFired", report.target.justFired},
                {"inWater", report.target.inWater}, {"submerged", report.target.submerged}}}};
}

} // namespace

void explainCells(const Pairing& pair, const Grid& grid, Explanation& explanation)
{
    const GridReport report = gridReportOf(pair, grid);
    const CellWords words(report, grid, pair.context);
    explanation.reason = nameOf(report.reason);
    explanation.summary = sentence(words.summary(pair.observerIndex));
    if (report.visibility == Visibility::Contact)
        explanation.headline = {"CONTACT", Tone::Covered};
    if (!pair.observer.stats.viewRange)
        explanation.missing.push_back("the view range of " + pair.context.label(pair.observerIndex));
    explanation.noteMissing(report.line, pair.surroundings.map);

    // Out of range the verdict needs no ray, but one that is shown must have been cast.
    SightLine line = report.line;
    if (report.reason == Reason::TooFar && report.visibility == Visibility::Hidden) {
        const CellView view = grid.view(grid.model(), report.observer.eye, report.target.surface, pair.surroundings);
        (view.outcome == Outcome::Unknown ? line.doubt : line.blocker) = view.obstacle;
    }
    explanation.rays = {{"eye"}, {"cell"}, {{0, 0, line}}};
    explanation.sections.push_back({"Cells", words.terms()});
    markCells(report, grid, explanation.markers);
    explanation.jsonFields.emplace_back(
        [report, model = grid.model()](const MatchContext&) { return cellsJson(report, model); });
}

} // namespace sightline
