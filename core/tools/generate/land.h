#pragma once

#include <cstdint>

namespace sightline {

/// The endless land of one seed. Everything is a function of the place alone, which is what makes tiles seamless.
class Land {
public:
    static constexpr double kWaterLevel = 0;

    /// `relief` scales the hills and ridges.
    explicit Land(std::uint64_t seed, double relief = 1)
        : m_seed(seed)
        , m_relief(relief)
    {
    }

    std::uint64_t seed() const { return m_seed; }
    double relief() const { return m_relief; }

    /// resources/shaders/heights.comp is the same sum.
    double height(double x, double y) const;

    /// From 0 to 1; woods stand where it is highest.
    double woodedness(double x, double y) const;

    /// Whether a hedge runs within `reach` of the place.
    bool hasHedge(double x, double y, double reach) const;

private:
    /// Smooth, from −1 to 1, with features about `size` metres across.
    double noise(int layer, double x, double y, double size) const;

    std::uint64_t m_seed;
    double m_relief;
};

} // namespace sightline
