#pragma once

#include "core/world/fire_control/shot.h"

namespace sightline {

/// Every gun, and every shell in the air.
class FireControl {
public:
    struct Inputs {
        const MatchContext& context;
        Surroundings surroundings;
        const Teams& teams;
        std::span<const UnitState> unitStates;
        std::span<const InputEvent> events;
        std::span<const UnitIndex> spawned;
        std::span<const UnitIndex> moved; ///< The others stand as they did a tick ago.
    };

    GunTick advance(const Inputs& now);

    const std::vector<Gun>& guns() const { return m_guns; }
    const std::vector<Shell>& shells() const { return m_shells; }

    /// Whether the latest tick changed nothing, so that no later one will without an input or a move.
    bool isAtRest() const { return m_atRest; }

    friend bool operator==(const FireControl&, const FireControl&) = default;

private:
    void prepare(const Inputs& now);

    void workGuns(std::span<const InputEvent> inputEvents, const Battlefield& field, GunTick& news);
    void countRecord(const Fire& fire, const Battlefield& field, GunTick& news);

    std::vector<Gun> m_guns;
    std::vector<UnitIndex> m_manned; ///< In order.
    bool m_atRest = true;
    std::vector<Shell> m_shells;
    std::vector<std::optional<Pose>> m_before;
    Placings m_placings;
};

} // namespace sightline
