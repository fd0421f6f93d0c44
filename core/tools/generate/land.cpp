#include "core/tools/generate/land.h"

#include "core/foundation/math/random.h"
#include "core/foundation/math/vec.h"

namespace sightline {

double Land::noise(int layer, double x, double y, double size) const
{
    // Each layer's lattice is turned, so that no feature lines up with the tiles.
    const double u = (layer % 2 == 0 ? 0.8 * x + 0.6 * y : 0.96 * x - 0.28 * y) / size;
    const double v = (layer % 2 == 0 ? 0.8 * y - 0.6 * x : 0.96 * y + 0.28 * x) / size;
    const double column = std::floor(u);
    const double row = std::floor(v);
    const auto corner = [&](int east, int north) {
        return Random(m_seed, layer, static_cast<std::int64_t>(column) + east, static_cast<std::int64_t>(row) + north)
            .between(-1, 1);
    };
    const auto ease
        = [](double from, double to, double share) { return from + (to - from) * share * share * (3 - 2 * share); };
    return ease(ease(corner(0, 0), corner(1, 0), u - column), ease(corner(0, 1), corner(1, 1), u - column), v - row);
}

double Land::height(double x, double y) const
{
    const double hills
        = 9 * noise(0, x, y, 520) + 4 * noise(1, x, y, 190) + 1.1 * noise(2, x, y, 60) + 0.2 * noise(3, x, y, 17);
    const double crest = std::max(0.0, 1 - 5 * std::abs(noise(4, x, y, 480)));
    const double ridges = 7 * crest * crest * (3 - 2 * crest) * std::max(0.0, noise(5, x, y, 400) + 0.3);
    return m_relief * (hills + ridges + 7.5);
}

double Land::woodedness(double x, double y) const
{
    return 0.5 + 0.38 * noise(6, x, y, 210) + 0.12 * noise(7, x, y, 55);
}

bool Land::hasHedge(double x, double y, double reach) const
{
    constexpr double kFieldSide = 160;
    const auto onBoundary
        = [&](double across) { return std::abs(across - kFieldSide * std::floor(across / kFieldSide + 0.5)) <= reach; };
    return (onBoundary(0.96 * x + 0.28 * y) && noise(8, x, y, 110) > 0.15)
        || (onBoundary(0.96 * y - 0.28 * x) && noise(9, x, y, 110) > 0);
}

} // namespace sightline
