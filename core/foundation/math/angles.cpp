#include "core/foundation/math/angles.h"

#include <array>

namespace sightline {
namespace {

/// Taylor series, which reach full precision within 45°.
SinCos sinCosNearZero(double radians)
{
    const double square = radians * radians;
    const double sine = 1
        + square
            * (-1.0 / 6
                + square
                    * (1.0 / 120
                        + square
                            * (-1.0 / 5040
                                + square
                                    * (1.0 / 362880
                                        + square
                                            * (-1.0 / 39916800
                                                + square * (1.0 / 6227020800 + square * (-1.0 / 1307674368000)))))));
    const double cosine = 1
        + square
            * (-1.0 / 2
                + square
                    * (1.0 / 24
                        + square
                            * (-1.0 / 720
                                + square
                                    * (1.0 / 40320
                                        + square
                                            * (-1.0 / 3628800
                                                + square
                                                    * (1.0 / 479001600
                                                        + square
                                                            * (-1.0 / 87178291200
                                                                + square * (1.0 / 20922789888000))))))));
    return {radians * sine, cosine};
}

/// For ratios from 0 to 1. Halving the angle twice makes the series converge in twelve terms.
template <std::size_t Count>
std::array<double, Count> arcTangentsInDegrees(std::array<double, Count> ratios)
{
    const auto halved = [](double ratio) { return ratio / (1 + std::sqrt(1 + ratio * ratio)); };
    const auto terms = [](double square, double sum, auto... odd) { return ((sum = 1.0 / odd - square * sum), ...); };
    for (double& ratio : ratios) {
        const double quartered = halved(halved(ratio));
        ratio = 4 * quartered * terms(quartered * quartered, 1.0 / 23, 21, 19, 17, 15, 13, 11, 9, 7, 5, 3, 1)
            / kRadiansPerDegree;
    }
    return ratios;
}

} // namespace

SinCos sinCos(double degrees)
{
    if (degrees == 0)
        return {};
    const double quarters = std::floor(degrees / 90 + 0.5);
    const auto [sine, cosine] = sinCosNearZero((degrees - quarters * 90) * kRadiansPerDegree);
    const auto quarter = static_cast<std::size_t>(quarters - 4 * std::floor(quarters / 4));
    const std::array round{sine, cosine, -sine, -cosine}; // A table, since a branch would seldom be foreseen.
    return {round[quarter % 4], round[(quarter + 1) % 4]};
}

template <std::size_t Count>
std::array<double, Count> anglesOf(const std::array<double, Count>& sines, const std::array<double, Count>& cosines)
{
    std::array<double, Count> angles{};
    for (std::size_t index = 0; index < Count; ++index) {
        const double across = std::abs(sines[index]);
        const double along = std::abs(cosines[index]);
        const double larger = std::max(across, along);
        angles[index] = std::min(across, along) / std::max(larger, std::numeric_limits<double>::denorm_min());
    }
    angles = arcTangentsInDegrees(angles);
    for (std::size_t index = 0; index < Count; ++index) {
        // Tables, since a branch would seldom be foreseen.
        const std::array acute{angles[index], 90 - angles[index]};
        const double near = acute[std::abs(sines[index]) <= std::abs(cosines[index]) ? 0 : 1];
        const std::array whole{near, 180 - near, -near, -(180 - near)};
        angles[index] = whole[(cosines[index] < 0 ? 1 : 0) + (sines[index] < 0 ? 2 : 0)];
    }
    return angles;
}

template std::array<double, 2> anglesOf(const std::array<double, 2>&, const std::array<double, 2>&);
template std::array<double, 4> anglesOf(const std::array<double, 4>&, const std::array<double, 4>&);

double angleOf(double sine, double cosine)
{
    return anglesOf<1>({sine}, {cosine})[0];
}

double bearingOf(const Vec3& direction)
{
    return compassAngle(angleOf(direction.x, direction.y));
}

double elevationOf(const Vec3& direction)
{
    return angleOf(direction.z, length(flat(direction)));
}

Vec3 directionOf(double bearing, double elevation)
{
    return directionOf(sinCos(bearing), sinCos(elevation));
}

Basis basisOf(const Attitude& attitude)
{
    const SinCos yaw = sinCos(attitude.yaw);
    const SinCos pitch = sinCos(attitude.pitch);
    const SinCos roll = sinCos(attitude.roll);
    const Vec3 levelRight{yaw.cos, -yaw.sin, 0};
    const Vec3 forward{yaw.sin * pitch.cos, yaw.cos * pitch.cos, pitch.sin};
    const Vec3 pitchedUp{-yaw.sin * pitch.sin, -yaw.cos * pitch.sin, pitch.cos};
    return {levelRight * roll.cos - pitchedUp * roll.sin, forward, levelRight * roll.sin + pitchedUp * roll.cos};
}

Attitude attitudeOf(const Basis& basis)
{
    // Nose straight up or down, yaw and roll turn about one axis; all of the turn is given to yaw.
    if (atMost(length(flat(basis.forward)), 0))
        return {compassAngle(bearingOf(basis.right) - 90), elevationOf(basis.forward), 0};
    return {bearingOf(basis.forward), elevationOf(basis.forward), angleOf(-basis.right.z, basis.up.z)};
}

} // namespace sightline
