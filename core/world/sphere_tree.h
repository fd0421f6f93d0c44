#pragma once

#include "core/world/bundle.h"

namespace sightline {

/// Finds the items whose bounding spheres a corridor may touch, and so serves a whole bundle in one search.
class SphereTree {
public:
    struct Item {
        Vec3 center;
        double radius = 0;
        std::uint32_t number = 0;
    };

    explicit SphereTree(std::vector<Item> items = {});

    /// Overwrites `numbers`.
    void search(const Corridor& corridor, std::vector<std::uint32_t>& numbers) const;

private:
    Vec3 m_center;
    double m_size = 0;
    std::vector<std::vector<wide::Spheres>> m_levels; ///< The root first.
    std::vector<std::uint32_t> m_numbers; ///< Of the last level's spheres.
};

} // namespace sightline
