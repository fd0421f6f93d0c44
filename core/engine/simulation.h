#pragma once

#include "core/engine/inputs.h"
#include "core/world/fire_control/fire_control.h"
#include "core/world/knowledge/meters.h"
#include "core/world/state/match_context.h"

namespace sightline {

/// One tick, ready for its checks.
struct TickState {
    Tick tick = 0;
    std::vector<UnitState> unitStates;
    std::vector<Smoke> smoke;
    std::vector<DueCheck> checks; ///< By observer, then by target.
    std::vector<Gain> gains; ///< Filled in with the checks' outcomes.
    std::vector<std::string> lampsOff;
    GunTick guns;
    bool presenceChanged = true; ///< Of any unit, since the tick before.

    Actor actor(const MatchContext& context, UnitIndex unit) const
    {
        return {context.unitStats[unit], unitStates[unit]};
    }
    Surroundings surroundings(const MatchContext& context) const
    {
        return {context.match->map, *context.world, *context.rules, smoke, tick};
    }

    Illumination illumination(const MatchContext& context) const
    {
        return {context.match->info.ambientLight, lampsOff};
    }
    Check check(const MatchContext& context, const DueCheck& pair) const
    {
        return {actor(context, pair.observer), actor(context, pair.target), surroundings(context),
            context.match->info.mode, pair.turn};
    }
};

/// The half of the engine's state that no verdict affects: where units are, what they have done, and what is due.
/// It can therefore run ahead of the checks, or without them.
class Simulation {
public:
    /// Overwrites `moment` but for its gains, and reuses its storage.
    void advance(const TickInputs& inputs, const MatchContext& context, TickState& moment);

    const Schedule& schedule() const { return m_schedule; }
    const FireControl& fireControl() const { return m_fireControl; }
    const std::vector<UnitState>& unitStates() const { return m_unitStates; }

    friend bool operator==(const Simulation&, const Simulation&) = default;

private:
    struct Footprint {
        Vec3 position;
        double yaw = 0;

        friend bool operator==(const Footprint&, const Footprint&) = default;
    };

    /// One footprint a tick, in a ring as far back as speed is measured.
    struct Trail {
        std::vector<Footprint> prints;
        std::size_t oldest = 0;

        friend bool operator==(const Trail&, const Trail&) = default;
    };

    struct LiveSmoke {
        Smoke smoke;
        Tick until = 0;

        friend bool operator==(const LiveSmoke&, const LiveSmoke&) = default;
    };

    void expire(Tick tick, const MatchContext& context);
    void apply(const InputEvent& inputEvent, const MatchContext& context);
    void move(UnitIndex unit, const Pose* pose, std::size_t window, const MatchContext& context);
    void fire(const TickInputs& inputs, const MatchContext& context, TickState& moment);
    void wake(const MatchContext& context);

    std::vector<UnitState> m_unitStates;
    std::vector<Trail> m_trails;
    std::vector<Presence> m_presence; ///< As the last tick left it.
    std::vector<LiveSmoke> m_smoke;
    std::vector<Smoke> m_thrown; ///< Grenades of the tick before.
    std::vector<std::string> m_lampsOff;
    Tick m_gapUntil = 0;
    FireControl m_fireControl;
    Schedule m_schedule;
};

} // namespace sightline
