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
    };

    GunTick advance(const Inputs& now);

    const std::vector<Gun>& guns() const { return m_guns; }
    const std::vector<Shell>& shells() const { return m_shells; }

    friend bool operator==(const FireControl&, const FireControl&) = default;

private:
    void prepare(const Inputs& now);

    void workGuns(std::span<const InputEvent> inputEvents, const Battlefield& field, GunTick& news);
    void countRecord(const Fire& fire, const Battlefield& field, GunTick& news);

    std::vector<Gun> m_guns;
    std::vector<Shell> m_shells;
    std::vector<std::optional<Pose>> m_before;
    Placings m_placings;
};

} // namespace sightline
