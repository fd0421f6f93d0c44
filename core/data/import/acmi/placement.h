#pragma once

#include "core/data/match/track.h"
#include <complex>
#include <map>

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

    std::size_t fields = 0; ///< How many the latest had.

    void update(std::string_view text);
    bool placed() const { return (u && v) || (longitude && latitude); }
};

/// Gives flat-world coordinates. An object that has none is placed from the nearest that had both kinds, and in a file
/// with none at all the earth is laid on a plane that touches it under the first object.
class Placement {
public:
    double referenceLongitude = 0;
    double referenceLatitude = 0;

    /// Takes every transform of the file, before any is placed.
    void learn(const Transform& transform);
    void settle();

    /// An object with no yaw faces the way that it came from `previous`.
    Pose poseOf(const Transform& transform, const std::optional<Pose>& previous);

    /// How far an object was from any that had both kinds, where the turn between the two is not known.
    double furthestGuess() const { return m_furthestGuess; }

private:
    using Complex = std::complex<double>;
    struct Anchor {
        Complex onPlane;
        Complex flat;
    };

    Complex onPlane(const Transform& transform);
    Vec3 inFlatWorld(const Complex& point);

    std::optional<std::array<double, 2>> m_touching;
    std::map<std::array<std::int64_t, 3>, Anchor> m_anchors; ///< The first in each square, of several sizes.
    std::optional<double> m_convergence; ///< Heading less yaw.
    Complex m_turn = 1; ///< With the scale, from the plane to the flat world.
    bool m_turnIsKnown = false;
    double m_furthestGuess = 0;
};

} // namespace sightline::acmi
