#pragma once

#include "core/data/replay/intake.h"

#include <deque>
#include <set>

namespace sightline::acmi {

/// A unit where it is on one tick.
struct Sighted {
    UnitIndex unit = kNoUnit;
    Vec3 position;
    std::string team;
};

/// Few recordings say who fired or what died. This infers both from where objects appear and end, and marks them as
/// assumed.
class Combat {
public:
    explicit Combat(Intake& intake)
        : m_intake(intake)
    {
    }

    /// A weapon with no parent has appeared. `team` is empty if it has none. Returns its shooter, or kNoUnit.
    UnitIndex launch(Tick tick, const Vec3& position, const std::string& team, const std::vector<Sighted>& units);
    /// A weapon has ended, or debris has appeared, for which `by` is kNoUnit.
    void blast(Tick tick, const Vec3& position, UnitIndex by);
    /// A unit has been removed, with no word of why.
    void vanish(Tick tick, const Sighted& unit);
    /// The file has said that it was destroyed, or left unharmed.
    void account(UnitIndex unit) { m_accounted.insert(unit); }
    /// Takes the deaths that nothing from this tick on could change.
    void settle(Tick tick);
    void noteDoubts(Doubts& doubts) const;

private:
    struct Ending {
        Tick tick = 0;
        Sighted where;
    };

    void judge(const Ending& vanished);

    Intake& m_intake;
    std::deque<Ending> m_blasts;
    std::deque<Ending> m_vanished;
    std::set<UnitIndex> m_accounted;
    std::size_t m_shots = 0;
    std::size_t m_strays = 0;
    std::vector<Touch> m_deaths;
    std::map<UnitIndex, std::vector<Touch>> m_unsureShots;
};

} // namespace sightline::acmi
