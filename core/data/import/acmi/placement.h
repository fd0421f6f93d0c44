#pragma once

#include "core/data/match/track.h"

namespace sightline::acmi {

/// An object's `T=`, in which an empty field keeps its value.
struct Transform {
    std::optional<double> longitude;
    std::optional<double> latitude;
    std::optional<double> altitude;
    std::optional<double> roll;
    std::optional<double> pitch;
    std::optional<double> yaw; ///< From true north.
    std::optional<double> u; ///< The game's own flat world: east,
    std::optional<double> v; ///< north,
    std::optional<double> heading; ///< and the yaw within it.

    void update(std::string_view text);
    bool placed() const { return (u && v) || (longitude && latitude); }
};

/// Gives flat-world coordinates where the file has them. Otherwise it lays the earth on a plane that touches it under
/// the first unit.
class Placement {
public:
    double referenceLongitude = 0;
    double referenceLatitude = 0;

    /// An object with no yaw faces the way that it came from `previous`.
    Pose poseOf(const Transform& transform, const std::optional<Pose>& previous);

private:
    Vec3 onPlane(double longitude, double latitude);

    std::optional<std::array<double, 2>> m_touching;
};

} // namespace sightline::acmi
