#pragma once

#include "core/data/match/match.h"

#include <random>

namespace sightline {

class Dice {
public:
    explicit Dice(std::uint64_t seed)
        : m_engine(seed)
    {
    }

    double between(double low, double high)
    {
        return low + (high - low) * static_cast<double>(m_engine() >> 11) * 0x1p-53;
    }
    bool chance(double share) { return between(0, 1) < share; }
    Vec3 within(double reach) { return {between(-reach, reach), between(-reach, reach), between(-reach, reach)}; }

private:
    std::mt19937_64 m_engine;
};

/// Rough ground with holes, skewed boxes, meshes and foliage, 400 m across, from `origin`.
Map randomMap(Dice& dice, const Vec3& origin = {});

/// A minute of three teams wandering such a map: firing, smoking, burning, going absent and dying.
Match randomMatch(std::uint64_t seed);

} // namespace sightline
