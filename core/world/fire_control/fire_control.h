#pragma once

#include "core/world/fire_control/shot.h"

namespace sightline {

/// Every gun, and every shell in the air.
class FireControl {
public:
    struct TickState {
        const Match& match;
        Surroundings surroundings;
        std::span<const UnitStats> unitStats;
        std::span<UnitState> unitStates; ///< Turret and gun angles that were not recorded are filled in.
        std::span<const InputEvent> inputEvents;
    };

    GunTick advance(const TickState& moment);

    const std::vector<Gun>& guns() const { return m_guns; }
    const std::vector<Shell>& shells() const { return m_shells; }

    friend bool operator==(const FireControl&, const FireControl&) = default;

private:
    void prepare(const TickState& moment);

    void workGuns(const TickState& moment, const Battlefield& field, GunTick& news);
    void countRecord(const Fire& fire, const Battlefield& field, GunTick& news);

    std::vector<Gun> m_guns;
    std::vector<Shell> m_shells;
    std::vector<std::optional<Pose>> m_before;
    Placings m_placings;
};

} // namespace sightline
