#pragma once

#include "core/engine/inputs.h"
#include "core/world/fire_control/fire_control.h"
#include "core/world/knowledge/meters.h"
#include "core/world/state/match_context.h"

namespace sightline {

/// One tick, ready for its checks.
struct Moment {
    Tick tick = 0;
    std::vector<Condition> conditions;
    std::vector<Smoke> smoke;
    std::vector<DueCheck> checks; ///< By observer, then by target.
    std::vector<Gain> gains; ///< Filled in with the checks' outcomes.
    std::vector<std::string> lampsOff;
    GunNews gunNews;
    bool presenceChanged = true; ///< Of any unit, since the tick before.

    Actor actor(const Stage& stage, UnitIndex unit) const { return {stage.profiles[unit], conditions[unit]}; }
    Surroundings surroundings(const Stage& stage) const
    {
        return {stage.match->map, *stage.world, *stage.rules, smoke, tick};
    }

    Illumination illumination(const Stage& stage) const { return {stage.match->info.ambientLight, lampsOff}; }
    Check check(const Stage& stage, const DueCheck& pair) const
    {
        return {actor(stage, pair.observer), actor(stage, pair.target), surroundings(stage), stage.match->info.mode,
            pair.turn};
    }
};

/// The half of the engine's state that no verdict affects: where units are, what they have done, and what is due.
/// It can therefore run ahead of the checks, or without them.
class Course {
public:
    /// Overwrites `moment` but for its gains, and reuses its storage.
    void advance(const TickInputs& inputs, const Stage& stage, Moment& moment);

    const Schedule& schedule() const { return m_schedule; }
    const FireControl& fireControl() const { return m_fireControl; }
    const std::vector<Condition>& conditions() const { return m_conditions; }

    friend bool operator==(const Course&, const Course&) = default;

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

    void expire(Tick tick, const Stage& stage);
    void apply(const Happening& happening, const Stage& stage);
    void move(UnitIndex unit, const Pose* pose, std::size_t window, const Stage& stage);
    void fire(const TickInputs& inputs, const Stage& stage, Moment& moment);
    void wake(const Stage& stage);

    std::vector<Condition> m_conditions;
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
