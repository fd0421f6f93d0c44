#pragma once

#include "core/world/rays/world.h"

namespace sightline {

/// A tracked vehicle. Its centre never leaves the way that it is given, so it stays on the navigation mesh.
class Vehicle {
public:
    Vehicle(const Vec3& place, double yaw, double topSpeed, const World& world);

    const Pose& pose() const { return m_pose; }
    const Vec3& position() const { return m_pose.position; }
    double speed() const { return m_speed; }
    bool arrived() const { return m_next >= m_way.size(); }

    const Vec3& goal() const { return m_way.back(); }
    void stopAt(const Pose& pose)
    {
        m_pose = pose;
        m_speed = 0;
    }
    void setTopSpeed(double speed) { m_topSpeed = speed; }
    /// From now on it flies or floats at this height, and no longer follows the ground.
    void holdLevel(double height);
    /// One tick of turning on the spot.
    void turnTo(double bearing, double seconds);
    void follow(std::vector<Vec3> way);

    /// One tick. When `halting`, it brakes and keeps its way for later.
    void drive(double seconds, bool halting, const World& world);

private:
    double steer(double seconds);
    void sitOnGround(const World& world);

    Pose m_pose;
    double m_topSpeed;
    bool m_level = false;
    double m_speed = 0;
    std::vector<Vec3> m_way;
    std::size_t m_next = 0;
};

} // namespace sightline
