#pragma once

#include "core/data/replay/intake.h"

namespace sightline {

/// What a row says of a unit, other than its pose. What it leaves out stays as it was.
struct RowState {
    Tick tick = 0;
    std::uint32_t round = 0;
    std::uint32_t team = 0; ///< From 1.
    std::optional<bool> alive;
    std::optional<double> viewRange;
    std::optional<double> camo;
    Tick lastAlike = 0; ///< The last of the rows after it that say the same.
};

/// One unit's rows, which become its deaths, lives, sides and figures.
class UnitRows {
public:
    /// Takes each row's tick, before any is added.
    void survey(Tick tick) { m_inOrder = m_inOrder && std::exchange(m_latest, tick) <= tick; }
    /// Rows that are in order are kept only where they change something.
    void add(RowState state, const std::optional<Vec3>& position);

    /// `teams` are the names that rows count.
    void finish(UnitIndex unit, const std::vector<std::string>& teams, Intake& intake);

private:
    void checkNoTickIsRepeated(const Unit& unit);

    std::vector<RowState> m_states;
    std::vector<std::pair<Tick, Vec3>> m_places; ///< Only of rows that are out of order.
    Tick m_latest = 0;
    bool m_inOrder = true;
};

} // namespace sightline
