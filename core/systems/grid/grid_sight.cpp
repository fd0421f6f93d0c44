#include "core/systems/grid/grid_sight.h"

#include "core/systems/grid/explain_cells.h"
#include "core/systems/grid/grid_watch.h"
#include "core/systems/grid/neighbours.h"
#include "core/systems/readings.h"

namespace sightline {
namespace {

constexpr std::string_view kGridSight = "grid";

/// What some observers make of any cell.
class CellSurvey {
public:
    CellSurvey(const OverlayQuery& query, const Grid& grid)
        : m_grid(grid)
        , m_surroundings(query.now.surroundings(query.context))
        , m_observers(query.context.unitCount())
    {
        for (const UnitIndex unit : query.lookers)
            m_observers[unit] = GridObserver(query.now.actor(query.context, unit), grid, m_surroundings);
        for (const Sense sense : allOf<Sense>())
            m_indices.emplace_back(sense, query.lookers, m_observers, grid);
    }

    Site surfaceAt(const Vec3& place) const { return m_grid.surfaceOf(m_grid.cellAt(place), 0, m_surroundings.tick); }

    /// As rankOf gives it.
    int best(Sense sense, const Site& surface) const
    {
        int rank = 0;
        m_indices[static_cast<std::size_t>(sense)].search(surface.cell, [&](UnitIndex unit) {
            rank = std::max(rank, rankOf(senseCell(sense, m_observers[unit], surface, m_grid, m_surroundings).outcome));
            return rank == 2;
        });
        return rank;
    }

private:
    const Grid& m_grid;
    Surroundings m_surroundings;
    std::vector<GridObserver> m_observers;
    std::vector<Neighbours> m_indices;
};

class GridSight final : public SightSystem {
public:
    explicit GridSight(const MatchContext& context)
        : m_grid(*context.match, context.world, *context.rules)
    {
    }

    SystemTraits traits() const override
    {
        return {kGridSight, Affects::ViewRange | Affects::Obstacles | Affects::Geometry | Affects::Presence};
    }

    bool runsFor(const UnitStats& observer) const override { return observer.mind != Mind::Guard; }
    bool dependsOnAngles(const Pairing& /*pair*/) const override { return false; }

    /// A modifier can depend on both units, so cells cannot be asked about alone.
    void prepare(const TickState& now, const MatchContext& context, TickVerdicts& verdicts) const override
    {
        for (UnitIndex target = 0; target < context.unitCount() && !context.program().modifiers.empty(); ++target) {
            for (TeamIndex team = 0; team < context.teamCount(); ++team) {
                if (team != now.teams->ofUnit[target])
                    verdicts.teams.push_back({team, target,
                        now.unitStates[target].canBeChecked() ? viewByPairs(team, target, now, context) : Sensed{}});
            }
        }
    }

    void advance(
        std::any& state, const TickState& now, const MatchContext& context, TickVerdicts& verdicts) const override
    {
        if (!context.program().modifiers.empty())
            return;
        auto& watch = stateIn<GridWatch>(state);
        watch.advance(m_grid, now, context, verdicts.teams);
        if (!context.doubts().touchPairs())
            return;
        verdicts.teams.clear();
        for (TeamIndex team = 0; team < context.teamCount(); ++team) {
            std::vector<UnitIndex> touched;
            std::ranges::copy_if(now.teams->members[team], std::back_inserter(touched),
                [&](UnitIndex member) { return isTouched(member, context); });
            for (UnitIndex target = 0; target < context.unitCount(); ++target) {
                if (team == now.teams->ofUnit[target])
                    continue;
                const Sensed recorded = watch.sensed(team, target, context.teamCount());
                // Where nobody has the target as recorded, only those that a doubt touches can differ.
                const bool asksAll
                    = isTouched(target, context) || (!touched.empty() && recorded.visibility != Visibility::Hidden);
                verdicts.teams.push_back({team, target,
                    now.unitStates[target].canBeChecked()
                        ? viewUnderDoubt(recorded, asksAll ? now.teams->members[team] : touched, target, now, context)
                        : recorded});
            }
        }
    }

    Outcome wouldSee(const Pairing& pair) const override
    {
        return gridReportOf(pair, m_grid.under(pair.surroundings.rules)).outcome();
    }

    Examination examine(const Pairing& pair) const override
    {
        const GridReport report = gridReportOf(pair, m_grid);
        constexpr int kAfterAllOthers = kCountOf<Visibility>;
        Examination examination{report.outcome(), report.distance,
            {report.visibility == Visibility::Hidden ? kAfterAllOthers : static_cast<int>(report.visibility),
                report.distance}};
        addObjectsOn(report.line, pair.surroundings.map, examination.objects);
        return examination;
    }

    void explain(const Pairing& pair, const History& /*history*/, Explanation& explanation) const override
    {
        explainCells(pair, m_grid, explanation);
    }

    std::vector<OtherConduct> otherConduct() const override
    {
        return {{"holding fire", [](UnitState& state) { state.hasFired = false; }}};
    }

    bool hasOverlay(SurveyKind kind, const MatchContext& context) const override
    {
        return kind == SurveyKind::Sensors
            || ((kind == SurveyKind::Fog || kind == SurveyKind::FromHere) && context.program().modifiers.empty());
    }

    OverlayPlan overlay(const OverlayQuery& query) const override
    {
        const auto survey = std::make_shared<CellSurvey>(query, m_grid);
        if (query.kind != SurveyKind::Sensors)
            return fogPlan(
                query, [survey](const Vec3& place) { return survey->best(Sense::Sight, survey->surfaceAt(place)); },
                m_grid.side());
        const auto sensorsAt = [survey](const Vec3& place) {
            const Site surface = survey->surfaceAt(place);
            const bool sonar = surface.height > surface.ground && survey->best(Sense::Sonar, surface) == 2;
            return (survey->best(Sense::Radar, surface) == 2 ? 1 : 0) + (sonar ? 2 : 0);
        };
        return sensorsPlan(query, sensorsAt, m_grid.side());
    }

    bool seesShell(const TickState& now, const MatchContext& context, TeamIndex team, const Vec3& place) const override
    {
        const Surroundings surroundings = now.surroundings(context);
        return std::ranges::any_of(now.teams->members[team], [&](UnitIndex member) {
            return now.unitStates[member].canCheck()
                && senseCell(Sense::Air, GridObserver(now.actor(context, member), m_grid, surroundings),
                       {m_grid.cellAt(place)}, m_grid, surroundings)
                       .outcome
                == Outcome::Passed;
        });
    }

private:
    static bool isTouched(UnitIndex unit, const MatchContext& context)
    {
        const auto [own, general] = context.doubts().onPairsWith(unit);
        return !own.empty() || !general.empty();
    }

    Sensed viewByPairs(TeamIndex team, UnitIndex target, const TickState& now, const MatchContext& context) const
    {
        const auto visibilityOf = [&](const Pairing& pair) { return gridReportOf(pair, m_grid).visibility; };
        return bestViewOf(now.teams->members[team], [&](UnitIndex member) {
            return now.unitStates[member].canCheck()
                ? firmVisibility(Pairing::of(context, now, member, target), visibilityOf)
                : Visibility::Hidden;
        });
    }

    Sensed viewUnderDoubt(const Sensed& recorded, const std::vector<UnitIndex>& members, UnitIndex target,
        const TickState& now, const MatchContext& context) const
    {
        UnitIndex doubted = kNoUnit;
        for (const UnitIndex member : members) {
            if (!now.unitStates[member].canCheck())
                continue;
            const Pairing pair = Pairing::of(context, now, member, target);
            std::optional<Visibility> first;
            const bool firm = Readings(pair).forEach([&](const Pairing& reading) {
                const Visibility visibility = gridReportOf(reading, m_grid).visibility;
                return std::exchange(first, first.value_or(visibility)).value_or(visibility) == visibility;
            });
            if (firm && first == Visibility::Spotted)
                return recorded;
            doubted = firm || doubted != kNoUnit ? doubted : member;
        }
        return doubted == kNoUnit ? recorded : Sensed{Visibility::Unknown, doubted};
    }

    Grid m_grid;
};

std::shared_ptr<const SightSystem> makeGridSight(const MatchContext& context)
{
    if (context.match->map.terrain.empty())
        refuse("the sight model \"{}\" works on the cells of the terrain, and this match has none; add a heightmap "
               "with --map, or use ray spotting",
            context.rules->sightModel);
    return std::make_shared<GridSight>(context);
}

} // namespace

SystemEntry gridSightEntry()
{
    constexpr auto kModels = namesOf(GridModel{});
    return {kGridSight, {kModels.begin(), kModels.end()}, makeGridSight, addGridKeys};
}

} // namespace sightline
