#include "core/foundation/math/powers.h"

#include "core/foundation/math/decay.h"
#include "core/foundation/math/vec.h"

#include <numbers>

namespace sightline {

namespace {

/// Of a finite number above 0, by the series of the inverse hyperbolic tangent.
double logarithm(double number)
{
    int twos = 0;
    double rest = std::frexp(number, &twos);
    if (rest < 1 / std::numbers::sqrt2) {
        rest *= 2;
        --twos;
    }
    const double ratio = (rest - 1) / (rest + 1);
    double sum = 0;
    for (int odd = 25; odd > 0; odd -= 2)
        sum = 1.0 / odd + ratio * ratio * sum;
    return 2 * ratio * sum + twos * std::numbers::ln2;
}

} // namespace

double exponential(double power)
{
    constexpr double kMostPower = 708; // Past it, a double is infinite or loses its digits.
    if (!(std::abs(power) <= kMostPower))
        return power < 0 ? 0 : power * kInfinity;
    const double twos = std::ceil(power / std::numbers::ln2);
    return std::ldexp(decayOver(twos * std::numbers::ln2 - power), static_cast<int>(twos));
}

double raised(double base, double power)
{
    constexpr double kMostMultiplied = 1024;
    if (std::isnan(base) || std::isnan(power))
        return std::nan("");
    const bool whole = power == std::floor(power);
    if (whole && std::abs(power) <= kMostMultiplied) {
        double result = 1;
        for (auto bits = static_cast<unsigned>(std::abs(power)); bits != 0; bits >>= 1, base *= base)
            result *= (bits & 1) != 0 ? base : 1;
        return power < 0 ? 1 / result : result;
    }
    if (base < 0)
        return !whole ? std::nan("") : raised(-base, power) * (power / 2 == std::floor(power / 2) ? 1 : -1);
    if (base == 0 || base == kInfinity)
        return (base == 0) == (power > 0) ? 0 : kInfinity;
    return power == 0.5 ? std::sqrt(base) : exponential(power * logarithm(base));
}

} // namespace sightline
