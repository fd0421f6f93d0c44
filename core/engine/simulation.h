#pragma once

#include "core/engine/inputs.h"
#include "core/world/fire_control/fire_control.h"
#include "core/world/fire_control/gun_track.h"
#include "core/world/state/tick_state.h"

namespace sightline {

/// The half of the engine's state that no verdict affects: where units are, whose side they are on, and what they have
/// done. It can therefore run ahead of the checks, or without them.
class Simulation {
public:
    /// Overwrites `now`, and reuses its storage. With `keptGuns`, fire control is not worked, and so falls behind.
    void advance(
        const TickInputs& inputs, const MatchContext& context, TickState& now, const GunTrack* keptGuns = nullptr);

    /// `now` is a tick that had no input, and on which the guns were worked. Without one, all before this are the same.
    Tick steadyUntil(const TickState& now, const MatchContext& context) const;

    /// From the same tick of the run that kept the guns.
    void takeFireControl(const Simulation& other) { m_fireControl = other.m_fireControl; }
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
        std::size_t alike = 0; ///< How many of the latest are the same.

        friend bool operator==(const Trail&, const Trail&) = default;
    };

    /// Why a unit needs work on the next tick even with no new pose.
    enum class Unrest : std::uint8_t { None, TurretLaid, Slowing };

    struct LiveSmoke {
        Smoke smoke;
        Tick from = 0;
        Tick until = 0;

        friend bool operator==(const LiveSmoke&, const LiveSmoke&) = default;
    };

    void expire(Tick tick, const MatchContext& context);
    void apply(const InputEvent& inputEvent, const MatchContext& context);
    void moveUnits(const TickInputs& inputs, const MatchContext& context, std::vector<UnitIndex>& moved);
    Unrest move(UnitIndex unit, const Pose* pose, std::size_t window, const MatchContext& context);
    void applyGuns(const GunTick& guns, Tick tick, const MatchContext& context);
    void wake(const MatchContext& context);
    void addNewUnits(const MatchContext& context);
    bool applyChanges(Tick tick, const MatchContext& context);
    void revive(std::span<const UnitIndex> placedAnew, std::vector<UnitIndex>& spawned);
    void showSmoke(TickState& now);

    std::vector<UnitState> m_unitStates;
    std::vector<Trail> m_trails;
    std::vector<Unrest> m_unrest;
    std::vector<Presence> m_presence; ///< As the last tick left it.
    std::vector<UnitIndex> m_spawning; ///< Wrecks that live again at their next pose.
    std::shared_ptr<const TickVariables> m_variables;
    std::optional<double> m_ambientLight;
    std::vector<LiveSmoke> m_smoke;
    Tick m_smokeChangesAt = kNever; ///< No cloud comes or goes before it.
    Clouds m_clouds;
    std::vector<Smoke> m_thrown; ///< Grenades of the tick before.
    std::vector<std::string> m_lampsOff;
    Tick m_gapUntil = 0;
    FireControl m_fireControl;
    std::shared_ptr<const Teams> m_teams;
};

} // namespace sightline
