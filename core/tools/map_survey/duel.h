#pragma once

#include "core/systems/system.h"
#include "core/tools/ground/floor.h"

namespace sightline {

enum class Posture { Still, Moving, Fired };

constexpr auto namesOf(Posture)
{
    return std::array{"still", "moving", "fired"};
}

/// Whether it would bear on any units at all, and not only on those of its own match.
bool isOfTheMap(const Touch& touch);

/// One unit and an equal enemy, alone on a map, to be put anywhere.
class Duel {
public:
    /// Whether the unit sees its enemy, and is seen by it.
    struct Result {
        Outcome sees = Outcome::Failed;
        Outcome seen = Outcome::Failed;

        bool seesFirst() const { return sees == Outcome::Passed && rankOf(seen) == 0; }
        bool isKnown() const { return sees != Outcome::Unknown && seen != Outcome::Unknown; }
        Result reversed() const { return {seen, sees}; }
    };

    /// The map and the rules are those of `setting`. With a `moment` of it, so are the time, the light and the smoke.
    Duel(const MatchContext& setting, const Unit& unit, const TickState* moment = nullptr);

    const MatchContext& context() const { return m_context; }
    const Unit& unit() const { return m_context.match->units.front(); }
    const Floors& floors() const { return m_floors; }

    /// Further apart, neither sees the other.
    double reach() const { return m_sight->furthestSight(m_context); }

    /// The pair as it stands on one tick. It is for one thread.
    class Trial {
    public:
        /// The enemy is still. Each faces the other, unless the unit is given its own `facing`.
        explicit Trial(const Duel& duel, Posture posture = Posture::Still, std::optional<double> facing = {});

        void place(const Vec3& unit, const Vec3& enemy);

        /// `without` is the id of an object to leave out.
        Result judge(std::string_view without = {}) const { return {look(0, without), look(1, without)}; }

        /// The ids of what bears on the enemy's look at the unit, and then on the unit's own.
        std::vector<std::string> objects() const;

    private:
        Outcome look(UnitIndex observer, std::string_view without) const;

        const Duel* m_duel;
        TickState m_now;
        std::optional<double> m_facing;
    };

private:
    TickState stateIn(Posture posture, const TickState* moment) const;

    MatchContext m_context;
    std::shared_ptr<const SightSystem> m_sight;
    Floors m_floors;
    TableBy<Posture, TickState> m_states;
};

/// Under rules by which only guards notice anyone, a unit with no mind is surveyed as a guard.
Unit ableToSee(const MatchContext& setting, Unit unit);

} // namespace sightline
