#pragma once

#include "core/world/rays/bundle.h"

namespace sightline {

/// Finds the items whose upright bounding cylinders a corridor may touch, and so serves a whole bundle in one search.
class CylinderTree {
public:
    struct Item {
        Vec3 center;
        double radius = 0;
        double halfHeight = 0;
        std::uint32_t number = 0;
    };

    explicit CylinderTree(std::vector<Item> items = {});

    /// For items that move: no tree is built, and they are found in their own order.
    void list(std::span<const Item> items);

    /// Calls `visit(number)` until it returns true, and says whether it did. `visit` must start no other search.
    bool search(const Corridor& corridor, const auto& visit) const
    {
        if (m_numbers.empty())
            return false;
        const Vec3 origin = corridor.origin - m_center;
        const auto margin = static_cast<float>(floatSlack(m_size + roughSize(origin) + corridor.size));
        const std::span places = wide::search(m_levels, corridor.shape, floatsOf(origin), margin);
        for (const std::int32_t place : places) {
            if (visit(m_numbers[place]))
                return true;
        }
        return false;
    }

private:
    void fill(std::span<const Item> items, std::vector<wide::Cylinders>& level) const;

    Vec3 m_center;
    double m_size = 0;
    std::vector<std::vector<wide::Cylinders>> m_levels; ///< The coarsest first.
    std::vector<std::uint32_t> m_numbers; ///< Of the last level's cylinders.
};

} // namespace sightline
