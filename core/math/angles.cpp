#include "core/math/angles.h"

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

/// For a ratio from 0 to 1. Halving the angle twice makes the series converge in twelve terms.
double arcTangentDegrees(double ratio)
{
    for (int halving = 0; halving < 2; ++halving)
        ratio /= 1 + std::sqrt(1 + ratio * ratio);
    double sum = 0;
    for (const double term :
        {1.0 / 23, 1.0 / 21, 1.0 / 19, 1.0 / 17, 1.0 / 15, 1.0 / 13, 1.0 / 11, 1.0 / 9, 1.0 / 7, 1.0 / 5, 1.0 / 3, 1.0})
        sum = term - ratio * ratio * sum;
    return 4 * ratio * sum / kRadiansPerDegree;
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

double angleOf(double sine, double cosine)
{
    const double across = std::abs(sine);
    const double along = std::abs(cosine);
    if (across == 0 && along == 0)
        return 0;
    const double slight = arcTangentDegrees(std::min(across, along) / std::max(across, along));
    const double acute = across <= along ? slight : 90 - slight;
    const double angle = cosine < 0 ? 180 - acute : acute;
    return sine < 0 ? -angle : angle;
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
    const SinCos yaw = sinCos(bearing);
    const SinCos pitch = sinCos(elevation);
    return {yaw.sin * pitch.cos, yaw.cos * pitch.cos, pitch.sin};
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
