#include "core/data/import/table/unit_rows.h"

namespace sightline {

void UnitRows::add(RowState state, const std::optional<Vec3>& position)
{
    const auto valuesOf
        = [](const RowState& one) { return std::tie(one.round, one.team, one.alive, one.viewRange, one.camo); };
    if (!m_inOrder || m_states.empty() || valuesOf(m_states.back()) != valuesOf(state))
        m_states.push_back(state);
    m_states.back().lastAlike = state.tick;
    if (!m_inOrder && position)
        m_places.emplace_back(state.tick, *position);
}

/// Rows that go back in time to other places would overwrite the earlier ones.
void UnitRows::checkNoTickIsRepeated(const Unit& unit)
{
    constexpr double kFurtherThanATick = 5;
    std::ranges::stable_sort(m_places, {}, &std::pair<Tick, Vec3>::first);
    std::size_t clashes = 0;
    for (std::size_t index = 1; index < m_places.size(); ++index)
        clashes += m_places[index].first == m_places[index - 1].first
                && distance(m_places[index].second, m_places[index - 1].second) > kFurtherThanATick
            ? 1
            : 0;
    if (clashes * 10 > m_places.size())
        refuse("\"{}\" is in two places at the same time, {}; if the clock starts again in each round, add a column "
               "\"round\", and if these are two units, a column \"id\"",
            unit.id, counted(clashes, "time"));
}

void UnitRows::finish(UnitIndex unit, const std::vector<std::string>& teams, Intake& intake)
{
    checkNoTickIsRepeated(intake.match().units[unit]);
    std::ranges::stable_sort(m_states, {}, &RowState::tick);
    RowState first;
    RowState now;
    for (const RowState* before = nullptr; const RowState& row : m_states) {
        Vars changes;
        const auto follow = [&](auto RowState::* field, const char* name, const auto& spelled) {
            if (row.*field && now.*field && row.*field != now.*field)
                changes[name] = spelled(row.*field);
            now.*field = row.*field ? row.*field : now.*field;
            first.*field = first.*field ? first.*field : row.*field;
        };
        follow(&RowState::team, "team", [&](std::uint32_t team) { return teams[team - 1]; });
        follow(&RowState::viewRange, "viewRange", [](const std::optional<double>& figure) { return *figure; });
        follow(&RowState::camo, "camo", [](const std::optional<double>& figure) { return *figure; });
        if (!changes.empty())
            intake.add(InputEvent{row.tick, SetVars{unit, changes}});

        const bool wasAlive = now.alive.value_or(true);
        now.alive = row.alive ? row.alive : now.alive;
        if (wasAlive != now.alive.value_or(true))
            intake.add(wasAlive ? InputEvent{row.tick, Destroyed{unit}} : InputEvent{row.tick, Spawn{unit}});
        // Nobody walks from where one round ends to where the next begins.
        if (wasAlive && before != nullptr && before->round != row.round && before->lastAlike + 1 < row.tick)
            intake.add(unit, PoseSample::absentFrom(before->lastAlike + 1));
        before = &row;
    }
    Unit& declared = intake.match().units[unit];
    if (first.team == 0 && !teams.empty())
        refuse("no row of \"{}\" gives its team", declared.id);
    declared.team = first.team > 0 ? teams[first.team - 1] : declared.id;
    declared.viewRange = first.viewRange;
    declared.camo = first.camo;
}

} // namespace sightline
