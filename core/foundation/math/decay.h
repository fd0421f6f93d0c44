#pragma once

namespace sightline {

/// e^−x for x ≥ 0, from + − × ÷ alone, so that every machine rounds alike.
constexpr double decayOver(double x)
{
    if (x > 700)
        return 0;
    int halvings = 0;
    for (; x > 0.5; x /= 2)
        ++halvings;
    double sum = 1;
    for (int term = 18; term > 0; --term)
        sum = 1 - x * sum / term;
    for (; halvings > 0; --halvings)
        sum *= sum;
    return sum;
}

} // namespace sightline
