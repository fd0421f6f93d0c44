#pragma once

#include "core/world/fire_control/solution.h"
#include "core/world/rays/cylinder_tree.h"
#include "core/world/rays/shapes.h"
#include "core/world/units/unit_state.h"

namespace sightline {

/// The hull and the turret, as shells and the laser meet them.
std::vector<Box> armourOf(const Body& body, const Pose& pose);

/// What follows from one vehicle's pose, each part worked out when it is first needed and kept while it holds.
class Placing {
public:
    const Basis& hull(const Attitude& attitude);
    const Reticle::Axes& axes(const Reticle& reticle);
    const Vec3& middle(const Body& body, const Pose& pose);
    /// Where along the ray it enters the armour.
    std::optional<double> armourHit(const Body& body, const Pose& pose, const Segment& ray);

private:
    void place(const Body& body, const Pose& pose);

    Attitude m_attitude;
    std::optional<Basis> m_hull;
    Reticle m_reticle;
    Reticle::Axes m_axes = m_reticle.axes();
    Pose m_pose;
    std::optional<PlacedBody> m_placed;
    std::optional<Vec3> m_middle;
    std::optional<std::optional<Volume>> m_hullArmour; ///< Empty within for a box with no size.
    std::optional<std::optional<Volume>> m_turretArmour;
};

/// One for each unit. They are no part of the state: a copy starts empty, and any two are equal.
struct Placings {
    std::vector<Placing> ofUnit;
    CylinderTree vehicles;
    Tick listedAt = kNever;

    Placings() = default;
    Placings(const Placings&) { }
    Placings& operator=(const Placings&)
    {
        ofUnit.clear();
        listedAt = kNever;
        return *this;
    }
    friend bool operator==(const Placings&, const Placings&) { return true; }
};

} // namespace sightline
