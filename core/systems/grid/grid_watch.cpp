#include "core/systems/grid/grid_watch.h"

#include "core/systems/grid/neighbours.h"

namespace sightline {

/// One team on one tick.
class GridWatch::Pass {
public:
    Pass(GridWatch& watch, const Grid& grid, const Surroundings& surroundings, const Teams& teams, TeamIndex team,
        const std::vector<bool>& changed)
        : m_watch(watch)
        , m_grid(grid)
        , m_surroundings(surroundings)
        , m_teams(teams)
        , m_team(team)
        , m_changed(changed)
    {
        std::ranges::copy_if(
            teams.members[team], std::back_inserter(m_changedMembers), [&](UnitIndex unit) { return changed[unit]; });
    }

    void look(UnitIndex target, const GridTarget& gridTarget, bool moved)
    {
        const std::size_t slot = std::size_t{target} * m_teams.count() + m_team;
        auto& memos = m_watch.m_memos[slot];
        const auto [visibility, sense] = gridTarget.visibilityFrom([&](Sense asked) {
            return update(memos[static_cast<std::size_t>(asked)], asked, gridTarget.surface, moved);
        });
        Sensed& sensed = m_watch.m_sensed[slot];
        UnitIndex& witness = m_watch.m_witnesses[slot];
        if (visibility != sensed.visibility)
            sensed = {visibility,
                visibility == Visibility::Hidden
                    ? witness
                    : firstDeclared(sense, gridTarget.surface, memos[static_cast<std::size_t>(sense)])};
        witness = memos[static_cast<std::size_t>(sense)].witness;
    }

private:
    Outcome outcomeOf(Sense sense, UnitIndex unit, const Site& surface) const
    {
        return senseCell(sense, m_watch.m_observers[unit], surface, m_grid, m_surroundings).outcome;
    }

    const Neighbours& neighbours(Sense sense, bool changedOnly)
    {
        std::optional<Neighbours>& index = m_indices[sense][changedOnly ? 1 : 0];
        if (!index)
            index.emplace(sense, changedOnly ? m_changedMembers : m_teams.members[m_team], m_watch.m_observers, m_grid);
        return *index;
    }

    Outcome update(Memo& memo, Sense sense, const Site& surface, bool moved)
    {
        const Tick tick = m_surroundings.tick;
        const Tick last = std::exchange(memo.tick, tick);
        if (last == tick)
            return memo.outcome;
        bool stands = !moved && last == tick - 1;
        if (memo.witness != kNoUnit && (!stands || m_changed[memo.witness])) {
            const Outcome now = outcomeOf(sense, memo.witness, surface);
            stands = stands && rankOf(now) >= rankOf(memo.outcome);
            memo = {tick, now, now == Outcome::Failed ? kNoUnit : memo.witness};
        }
        if (memo.outcome != Outcome::Passed) {
            neighbours(sense, stands).search(surface.cell, [&](UnitIndex unit) {
                if (const Outcome outcome = outcomeOf(sense, unit, surface); rankOf(outcome) > rankOf(memo.outcome))
                    memo = {tick, outcome, unit};
                return memo.outcome == Outcome::Passed;
            });
        }
        return memo.outcome;
    }

    UnitIndex firstDeclared(Sense sense, const Site& surface, const Memo& memo)
    {
        UnitIndex first = memo.witness;
        neighbours(sense, false).search(surface.cell, [&](UnitIndex unit) {
            first = unit < first && outcomeOf(sense, unit, surface) == memo.outcome ? unit : first;
            return false;
        });
        return first;
    }

    GridWatch& m_watch;
    const Grid& m_grid;
    const Surroundings& m_surroundings;
    const Teams& m_teams;
    TeamIndex m_team;
    const std::vector<bool>& m_changed;
    std::vector<UnitIndex> m_changedMembers;
    TableBy<Sense, std::array<std::optional<Neighbours>, 2>> m_indices;
};

void GridWatch::advance(
    const Grid& grid, const TickState& now, const MatchContext& context, std::vector<TeamVerdict>& changes)
{
    const Surroundings surroundings = now.surroundings(context);
    const std::size_t units = now.unitStates.size();
    const TeamIndex teams = now.teams->count();
    const bool regrouped = m_sensed.size() != m_observers.size() * teams
        || (now.presenceChanged && !std::equal(m_teams.begin(), m_teams.end(), now.teams->ofUnit.begin()));
    if (regrouped)
        *this = {};
    if (m_teams.size() != units)
        m_teams = now.teams->ofUnit;
    m_observers.resize(units);
    m_surfaces.resize(units, Site{{}, 0, 0, false, false});
    m_memos.resize(units * teams);
    m_sensed.resize(units * teams);
    m_witnesses.resize(units * teams, kNoUnit);

    const Tick tick = now.tick;
    const bool worldChanged = grid.changesOn(tick);
    std::vector<bool> changed(units);
    std::vector<bool> moved(units, worldChanged);
    for (UnitIndex unit = 0; unit < units; ++unit) {
        const Actor actor = now.actor(context, unit);
        Site& surface = m_surfaces[unit];
        if (worldChanged || !surface.ofTerrain || surface.cell != grid.cellAt(actor.position())) {
            const Site before = std::exchange(surface, grid.surfaceUnder(actor, tick));
            moved[unit] = worldChanged || before != surface;
        }
        const GridObserver observer
            = actor.state.canCheck() ? GridObserver(actor, grid, surroundings, &surface) : GridObserver();
        changed[unit] = std::exchange(m_observers[unit], observer) != observer;
    }
    std::vector<Pass> passes;
    passes.reserve(teams);
    for (TeamIndex team = 0; team < teams; ++team)
        passes.emplace_back(*this, grid, surroundings, *now.teams, team, changed);
    for (UnitIndex target = 0; target < units; ++target) {
        const bool present = now.unitStates[target].canBeChecked();
        const GridTarget gridTarget = present
            ? GridTarget(now.actor(context, target), grid, surroundings, context.clock(), &m_surfaces[target])
            : GridTarget();
        for (TeamIndex team = 0; team < teams; ++team) {
            if (team == now.teams->ofUnit[target])
                continue;
            Sensed& sensed = m_sensed[std::size_t{target} * teams + team];
            const Sensed before = sensed;
            if (present)
                passes[team].look(target, gridTarget, moved[target]);
            else
                sensed = {};
            if (sensed != before || regrouped)
                changes.push_back({team, target, sensed});
        }
    }
}

} // namespace sightline
