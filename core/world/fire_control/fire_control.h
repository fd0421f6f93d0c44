#pragma once

#include "core/world/fire_control/shot.h"

namespace sightline {

/// Every gun, and every shell in the air.
class FireControl {
public:
    struct Moment {
        const Match& match;
        Surroundings surroundings;
        std::span<const Profile> profiles;
        std::span<Condition> conditions; ///< Turret and gun angles that were not recorded are filled in.
        std::span<const Happening> happenings;
    };

    GunNews advance(const Moment& moment);

    const std::vector<Gun>& guns() const { return m_guns; }
    const std::vector<Shell>& shells() const { return m_shells; }

    friend bool operator==(const FireControl&, const FireControl&) = default;

private:
    void prepare(const Moment& moment);

    void workGuns(const Moment& moment, const Battlefield& field, GunNews& news);
    void countRecord(const Fire& fire, const Battlefield& field, GunNews& news);

    std::vector<Gun> m_guns;
    std::vector<Shell> m_shells;
    std::vector<std::optional<Pose>> m_before;
    Placings m_placings;
};

} // namespace sightline
