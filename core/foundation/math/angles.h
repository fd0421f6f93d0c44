#pragma once

#include "core/foundation/math/vec.h"

#include <array>
#include <numbers>

/// Trigonometry in degrees from + − × ÷ alone. System libraries differ in the last bit; these do not.
namespace sightline {

constexpr double kRadiansPerDegree = std::numbers::pi / 180;

struct SinCos {
    double sin = 0;
    double cos = 1;
};

/// Exact at multiples of 90°.
SinCos sinCos(double degrees);

/// The angle from −180 to 180 whose sine and cosine are in the ratio of the arguments.
double angleOf(double sine, double cosine);

/// The same for two or four at once, in little more time than one.
template <std::size_t Count>
std::array<double, Count> anglesOf(const std::array<double, Count>& sines, const std::array<double, Count>& cosines);

/// From 0 up to 360.
inline double compassAngle(double degrees)
{
    const double wrapped = degrees - 360 * std::floor(degrees / 360);
    return wrapped < 360 ? wrapped : 0;
}

/// The short way round from one angle to another: from −180 up to 180.
inline double turnBetween(double from, double to)
{
    const double turn = to - from;
    return turn - 360 * std::floor(turn / 360 + 0.5);
}

/// Clockwise from north.
double bearingOf(const Vec3& direction);
double elevationOf(const Vec3& direction);
Vec3 directionOf(double bearing, double elevation = 0);

constexpr Vec3 directionOf(const SinCos& yaw, const SinCos& pitch)
{
    return {yaw.sin * pitch.cos, yaw.cos * pitch.cos, pitch.sin};
}

/// The directions of a body's own axes.
struct Basis {
    Vec3 right{1, 0, 0};
    Vec3 forward{0, 1, 0};
    Vec3 up{0, 0, 1};

    constexpr Vec3 operator()(const Vec3& own) const { return right * own.x + forward * own.y + up * own.z; }
    constexpr Basis operator()(const Basis& own) const
    {
        return {(*this)(own.right), (*this)(own.forward), (*this)(own.up)};
    }
};

/// Yaw is clockwise from north, pitch nose-up, roll right-side-down.
struct Attitude {
    double yaw = 0;
    double pitch = 0;
    double roll = 0;

    friend bool operator==(const Attitude&, const Attitude&) = default;
};

/// Points are rolled, then pitched, then yawed.
Basis basisOf(const Attitude& attitude);
Attitude attitudeOf(const Basis& basis);

} // namespace sightline
